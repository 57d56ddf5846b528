package org.ibscope.nodecheck.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.fabric.hardware.LinkErrors;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.transport.DriverFacts;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make the {@link Expectations}, as a picocli mixin. */
final class ExpectationOptions {
    private static final List<String> COUNTERS = Stream.concat(
                    LinkErrors.COUNTERS.stream().map(Counter::toString), DriverFacts.TRANSPORT_ERRORS.stream())
            .toList();

    @Option(
            names = "--adapters",
            paramLabel = "N",
            description =
                    "Expect at least N Active InfiniBand ports. By default, each port that was Active before or holds a module must be Active, and as many as --plan gives the host.")
    private @Nullable String adapters;

    @Option(
            names = "--expect-speed",
            paramLabel = "SPEED",
            description = "Expect each to run at least at this speed, such as NDR.")
    private @Nullable String speed;

    @Option(
            names = "--expect-width",
            paramLabel = "WIDTH",
            description = "Expect each to be at least this wide, such as 4x. By default, as wide as both ends allow.")
    private @Nullable String width;

    @Option(
            names = "--expect-pkey",
            paramLabel = "KEY",
            split = ",",
            description = "Expect each to be in this partition: 0x8001 as a full member, 0x0001 as any member.")
    private List<String> pKeys = new ArrayList<>();

    @Option(
            names = "--threshold",
            paramLabel = "NAME=VALUE",
            description =
                    "Let a counter grow by this much between two runs, as in SymbolErrorCounter=100, or change a limit of the BER or the optics. It may be repeated.")
    private List<String> thresholds = new ArrayList<>();

    @Option(
            names = "--hold",
            paramLabel = "SECONDS",
            description =
                    "How long a port that went down or had repeated errors must be quiet before it passes; 3600 by default.")
    private String hold = "3600";

    /** {@code others} are the thresholds of other bundles' checks. */
    Expectations parse(List<Threshold> others) {
        Map<String, Long> growth = new HashMap<>();
        thresholds.stream().filter(text -> !isOneOf(others, text)).forEach(text -> {
            String[] parts = text.split("=", 2);
            String counter = COUNTERS.stream()
                    .filter(name -> parts.length == 2 && name.equalsIgnoreCase(parts[0].strip()))
                    .findAny()
                    .orElseThrow(() -> new InputException("--threshold " + Text.quote(text)
                            + " is not NAME=VALUE with one of "
                            + Text.all(Stream.concat(
                                            COUNTERS.stream(), others.stream().map(Threshold::name))
                                    .toList())));
            growth.put(counter, Numbers.parse(counter, parts[1].strip(), 0, Long.MAX_VALUE));
        });
        return new Expectations(
                adapters == null ? null : Numbers.parseInt("--adapters", adapters, 0, 1000),
                speed == null ? null : LinkSpeed.parse("--expect-speed", speed),
                width == null ? null : LinkWidth.parse("--expect-width", width),
                pKeys.stream().map(PartitionRule::parseKey).distinct().toList(),
                growth,
                hold.equals("0") ? Duration.ZERO : Numbers.parseSeconds("--hold", hold));
    }

    /** The values of --threshold that are for these. */
    List<String> thresholdsFor(List<Threshold> others) {
        return thresholds.stream().filter(text -> isOneOf(others, text)).toList();
    }

    private static boolean isOneOf(List<Threshold> thresholds, String text) {
        return thresholds.stream().anyMatch(each -> each.parse(text).isPresent());
    }
}
