package org.ibscope.health;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.command.Invocation;
import org.ibscope.health.internal.checks.ExpectedRate;
import org.ibscope.health.internal.checks.Thresholds;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose and tune the checks, as a picocli mixin. */
public final class CheckOptions {
    @Option(names = "--only", split = ",", paramLabel = "ID", description = "Run only these checks.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--skip", split = ",", paramLabel = "ID", description = "Leave these checks out.")
    private List<String> skip = new ArrayList<>();

    @Option(
            names = "--threshold",
            paramLabel = "NAME=VALUE",
            description =
                    "Report a counter only above a count or a rate: SymbolErrorCounter=100, PortRcvErrors=5/min. It may repeat.")
    private List<String> thresholds = new ArrayList<>();

    @Option(
            names = "--threshold-file",
            paramLabel = "FILE",
            description = "Take thresholds from a file, one on each line.")
    private @Nullable String thresholdFile;

    @Option(
            names = "--accept",
            paramLabel = "FILE",
            description =
                    "Ignore the findings in this file: an earlier check --json, or lines of CHECK [NODE [PORT]]. It may repeat.")
    private List<String> accepted = new ArrayList<>();

    @Option(
            names = "--plan",
            paramLabel = "FILE",
            description =
                    "Compare the cabling with a topology, a snapshot, a CSV of both ends, or an NDT file. It may repeat.")
    private List<String> plans = new ArrayList<>();

    @Option(
            names = "--routes",
            arity = "0..1",
            paramLabel = "PATH",
            description = "Check the routing too: the live tables, or those saved in a file or folder.")
    private @Nullable String routes;

    @Option(
            names = "--expect-speed",
            paramLabel = "SPEED",
            description = "Warn of cables that run slower than this, such as NDR.")
    private @Nullable String speed;

    @Option(
            names = "--expect-width",
            paramLabel = "WIDTH",
            description = "Warn of cables that run narrower than this, such as 4x.")
    private @Nullable String width;

    /** Whether a file that the options name is a pipe or a device, which gives its content only once. */
    public boolean namesStream(Invocation call) {
        return Stream.of(accepted.stream(), plans.stream(), Stream.ofNullable(thresholdFile), Stream.ofNullable(routes))
                .flatMap(names -> names)
                .filter(name -> !name.isEmpty())
                .map(call::path)
                .anyMatch(path -> Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
    }

    /** By the options' names, but that {@code threshold} holds the lines of --threshold-file too. */
    public Map<String, List<String>> settings(Invocation call) {
        List<String> limits = new ArrayList<>();
        if (thresholdFile != null) {
            limits.addAll(Thresholds.lines(call.path(thresholdFile)));
        }
        limits.addAll(thresholds);
        Function<List<String>, List<String>> paths = names -> names.stream()
                .map(name -> name.isEmpty() ? name : call.path(name).toString())
                .toList();
        return new HashMap<>(Map.of(
                "only",
                only,
                "skip",
                skip,
                "threshold",
                limits,
                ExpectedRate.SPEED,
                Stream.ofNullable(speed)
                        .map(text -> ExpectedRate.speed(text).toString())
                        .toList(),
                ExpectedRate.WIDTH,
                Stream.ofNullable(width)
                        .map(text -> ExpectedRate.width(text).toString())
                        .toList(),
                "accept",
                paths.apply(accepted),
                "plan",
                paths.apply(plans),
                "routes",
                paths.apply(Stream.ofNullable(routes).toList())));
    }
}
