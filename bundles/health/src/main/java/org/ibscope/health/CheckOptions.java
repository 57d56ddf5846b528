package org.ibscope.health;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Needs;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.health.internal.InheritedSettings;
import org.ibscope.health.internal.checks.Thresholds;
import org.ibscope.whiteboard.DeclaredOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options that choose and tune the checks, as a picocli mixin. */
public final class CheckOptions {
    /** The option that names another whose value is the service's, and so not the user's own demand. */
    public static final String INHERITED = "taken-from-service";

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
    private @Nullable Path thresholdFile;

    @Option(
            names = "--accept",
            paramLabel = "FILE",
            description =
                    "Ignore the findings in this file: an earlier check --json, or lines of CHECK [NODE [PORT]] [until DATE]. It may be repeated.")
    private List<Path> accepted = new ArrayList<>();

    /** For a run that reads the service's files itself, as a recording and its replay do. */
    @Option(names = "--" + INHERITED, paramLabel = "OPTION", hidden = true)
    private List<String> inherited = new ArrayList<>();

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
    public Optional<String> forLiveRun() {
        return declared.given().stream()
                .filter(Setting::isForLiveRun)
                .map(option -> "--" + option.name())
                .findFirst();
    }

    /** Whether a file that the options name is a pipe or a device, which gives its content only once. */
    public boolean namesStream(Invocation call) {
        return Stream.of(
                        accepted.stream(),
                        Stream.ofNullable(thresholdFile),
                        declared.settings(call).paths().values().stream().flatMap(List::stream))
                .flatMap(paths -> paths)
                .anyMatch(path -> Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
    }

    /** Reads the files that the settings name. What they leave open is taken from the service's settings, if there are any. */
    public Snapshot prepare(Settings own, Optional<Snapshot> service) {
        return service.map(its -> InheritedSettings.prepare(health, own, its))
                .orElseGet(() -> health.prepare(own, Needs.of()));
    }

    /** By the options' names, but that {@code threshold} holds the lines of --threshold-file too. */
    public Settings settings(Invocation call) {
        List<String> limits = new ArrayList<>();
        if (thresholdFile != null) {
            limits.addAll(Thresholds.lines(thresholdFile, health.thresholds()));
        }
        limits.addAll(thresholds);
        Settings settings = declared.settings(call)
                .with("only", only)
                .with("skip", skip)
                .with("threshold", limits)
                .withFiles("accept", accepted);
        for (String name : inherited) {
            settings = settings.inheriting(name, settings);
        }
        return settings;
    }
}
