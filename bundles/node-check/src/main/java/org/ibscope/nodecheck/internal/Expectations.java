package org.ibscope.nodecheck.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the user expects of a host, as a picocli mixin, and the judgement of it. */
final class Expectations {
    static final List<String> IDS = List.of("missing-adapter", "link-speed", "link-width", "error-counters");

    @Option(
            names = "--adapters",
            paramLabel = "N",
            description =
                    "Expect at least N Active InfiniBand ports. By default, as many as --plan gives the host, or else 1.")
    private @Nullable String adapters;

    @Option(
            names = "--expect-speed",
            paramLabel = "SPEED",
            description = "Expect each to run at least at this speed, such as NDR.")
    private @Nullable String speed;

    @Option(
            names = "--expect-width",
            paramLabel = "WIDTH",
            description = "Expect each to be at least this wide, such as 4x. By default only 1x fails.")
    private @Nullable String width;

    @Option(
            names = "--threshold",
            paramLabel = "NAME=VALUE",
            description =
                    "Let a counter grow by this much between two runs, as in SymbolErrorCounter=10, or change a limit of the BER or the optics. It may be repeated.")
    private List<String> thresholds = new ArrayList<>();

    private final Map<Counter, Long> tolerated = new EnumMap<>(Counter.class);
    private @Nullable Integer given;
    private @Nullable LinkSpeed slowest;
    private @Nullable LinkWidth narrowest;

    /** Reads the options' values. Returns the thresholds that belong to other checks. */
    List<String> parse(List<Threshold> others) {
        given = adapters == null ? null : Numbers.parseInt("--adapters", adapters, 0, 1000);
        slowest = speed == null ? null : LinkSpeed.parse("--expect-speed", speed);
        narrowest = width == null ? null : LinkWidth.parse("--expect-width", width);
        Map<Boolean, List<String>> isOthers = thresholds.stream()
                .collect(Collectors.partitioningBy(text ->
                        others.stream().anyMatch(each -> each.parse(text).isPresent())));
        for (String text : requireNonNull(isOthers.get(false))) {
            String[] parts = text.split("=", 2);
            Counter counter = PortReading.ERRORS.stream()
                    .filter(each -> parts.length == 2 && each.toString().equalsIgnoreCase(parts[0].strip()))
                    .findAny()
                    .orElseThrow(() ->
                            new InputException("--threshold " + Text.quote(text) + " is not NAME=VALUE with one of "
                                    + Text.all(Stream.concat(
                                                    PortReading.ERRORS.stream(),
                                                    others.stream().map(Threshold::name))
                                            .toList())));
            tolerated.put(counter, Numbers.parse(counter.toString(), parts[1].strip(), 0, Long.MAX_VALUE));
        }
        return requireNonNull(isOthers.get(true));
    }

    /** A port without a link is a fault only if it is needed for the count, since many hosts leave a second port empty. */
    void judgeStates(List<LocalPort> ports, int planned, boolean isWholeHost, Verdict verdict) {
        int fewest = given != null ? given : isWholeHost ? Math.max(1, planned) : 1;
        List<LocalPort> inactive =
                ports.stream().filter(port -> port.state() != PortInfo.ACTIVE).toList();
        int active = ports.size() - inactive.size();
        if (active < fewest) {
            verdict.fail(
                    "missing-adapter",
                    active + " of " + Text.count(fewest, "port") + " Active"
                            + (inactive.isEmpty()
                                    ? (isWholeHost ? ", and the host has no others" : "")
                                    : ": "
                                            + inactive.stream()
                                                    .map(port -> port.name() + " is " + state(port))
                                                    .collect(Collectors.joining(", "))),
                    "Run ibstat. If the adapter is listed, reseat its cable; if not, check it with lspci and dmesg.");
        } else {
            inactive.stream()
                    .filter(port -> port.physicalState() == PortInfo.LINK_UP)
                    .forEach(port -> verdict.note(port.name() + " is " + state(port)));
        }
    }

    private static String state(LocalPort port) {
        return port.physicalState() == PortInfo.DISABLED
                ? "disabled"
                : port.physicalState() == PortInfo.LINK_UP ? "up but not Active" : "down";
    }

    void judgeRate(LocalPort port, @Nullable LinkRate rate, Verdict verdict) {
        LinkSpeed runs = rate == null ? null : rate.speed();
        LinkWidth lanes = rate == null ? null : rate.width();
        if (runs == null || lanes == null) {
            if (slowest != null || narrowest != null) {
                verdict.unread(port.name() + " does not report its rate");
            }
            return;
        }
        String advice = "Reseat the cable at both ends. If the rate stays low, replace the cable.";
        if (slowest != null && runs.compareTo(slowest) < 0) {
            verdict.fail("link-speed", port.name() + " runs at " + runs + ", not " + slowest, advice);
        }
        // Each plane of XDR is one lane.
        if (!(runs == LinkSpeed.XDR && lanes == LinkWidth.X1)
                && lanes.lanes() < (narrowest == null ? 2 : narrowest.lanes())) {
            verdict.fail(
                    "link-width",
                    port.name() + " runs at " + lanes + (narrowest == null ? "" : ", not " + narrowest),
                    advice);
        }
    }

    void judgeErrors(LocalPort port, Map<Counter, Long> growth, Verdict verdict) {
        List<String> grown = growth.entrySet().stream()
                .filter(each -> each.getValue() > tolerated.getOrDefault(each.getKey(), 0L))
                .map(each -> each.getKey() + " +" + each.getValue())
                .toList();
        if (!grown.isEmpty()) {
            verdict.fail(
                    "error-counters",
                    port.name() + " counts " + String.join(", ", grown) + " since the last run",
                    "Clean and reseat both connectors; if errors go on, replace the cable.");
        }
    }
}
