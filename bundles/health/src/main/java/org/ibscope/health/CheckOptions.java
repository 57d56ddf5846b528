package org.ibscope.health;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.fabric.plugin.DeclaredOptions;
import org.ibscope.health.internal.checks.Thresholds;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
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
                    "Report a counter only above a count or a rate: SymbolErrorCounter=100, PortRcvErrors=5/min. It may be repeated.")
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
                    "Ignore the findings in this file: an earlier check --json, or lines of CHECK [NODE [PORT]] [until DATE]. It may be repeated.")
    private List<String> accepted = new ArrayList<>();

    private final Health health;
    private final DeclaredOptions declared = new DeclaredOptions();

    public CheckOptions(Health health) {
        this.health = health;
    }

    /**
     * Adds the options and thresholds of the checks and collectors that are running.
     *
     * @param isOneRun false for serve
     */
    public void declare(CommandSpec spec, boolean isOneRun) {
        declared.declare(spec, health.options().stream().filter(option -> isOneRun || !option.isForLiveRun()), true);
        List<Threshold> own = health.thresholds();
        if (!own.isEmpty()) {
            spec.usageMessage()
                    .footerHeading("%nThresholds besides the counters':%n")
                    .footer(own.stream()
                            .map(each -> DeclaredOptions.literal("  " + each + "  " + each.help()))
                            .toArray(String[]::new));
        }
    }

    /** Whether --only and --skip leave a check to run. */
    public static boolean includes(Snapshot snapshot, String id) {
        return (snapshot.settings("only").isEmpty() || snapshot.settings("only").contains(id))
                && !snapshot.settings("skip").contains(id);
    }

    /** An option on the command line that needs the live fabric. */
    public Optional<String> forLiveRun(Invocation call) {
        return declared.given(call).keySet().stream()
                .filter(Setting::isForLiveRun)
                .map(option -> "--" + option.name())
                .findFirst();
    }

    /** Whether a file that the options name is a pipe or a device, which gives its content only once. */
    public boolean namesStream(Invocation call) {
        return Stream.concat(
                        Stream.concat(accepted.stream(), Stream.ofNullable(thresholdFile))
                                .map(call::path),
                        declared.given(call).entrySet().stream()
                                .filter(option -> option.getKey().isFile())
                                .flatMap(option -> option.getValue().stream())
                                .map(Path::of))
                .anyMatch(path -> Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
    }

    /** By the options' names, but that {@code threshold} holds the lines of --threshold-file too. */
    public Map<String, List<String>> settings(Invocation call) {
        List<String> limits = new ArrayList<>();
        if (thresholdFile != null) {
            limits.addAll(Thresholds.lines(call.path(thresholdFile), health.thresholds()));
        }
        limits.addAll(thresholds);
        Map<String, List<String>> settings = declared.settings(call);
        settings.putAll(Map.of(
                "only",
                only,
                "skip",
                skip,
                "threshold",
                limits,
                "accept",
                accepted.stream().map(name -> call.path(name).toString()).toList()));
        return settings;
    }
}
