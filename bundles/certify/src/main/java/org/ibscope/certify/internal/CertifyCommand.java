package org.ibscope.certify.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.Sources;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.RegisteredCollector;
import org.ibscope.health.CheckOptions;
import org.ibscope.health.DataOrigin;
import org.ibscope.health.Health;
import org.ibscope.mad.MadService;
import org.ibscope.store.LockFile;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("certify")
@Command(
        description = {
            "Accept new cables: watch them for a burn-in window, and give each cable that is planned or found pass, fail or unproven.",
            "Without --window, the window is as long as the BER limit needs. It writes nothing to the fabric. Exits 0 if all pass, 1 if any fails, 2 for bad usage, and else 3."
        })
public final class CertifyCommand extends ScanCommand {
    private static final int READINGS = 10;
    private static final Duration SHORTEST_STEP = Duration.ofSeconds(10), LONGEST_STEP = Duration.ofMinutes(5);

    private final Snapshots snapshots;
    private final CollectorRegistry collectors;
    private final Health health;

    @Mixin
    private final CheckOptions options;

    @Option(names = "--html", paramLabel = "FILE", description = "Also write a page to print and sign.")
    private @Nullable Path html;

    @Option(names = "--csv", paramLabel = "FILE", description = "Also write a row for each cable.")
    private @Nullable Path csv;

    @Option(names = "--resume", description = "Go on with the last window, which --window can lengthen.")
    private boolean resume;

    @Option(names = "--retest", description = "Begin a new window for the cables that did not pass the last one.")
    private boolean retest;

    @Option(
            names = "--progress",
            paramLabel = "FILE",
            description = "Keep the progress here, not in the state folder's certify.json.")
    private @Nullable Path progress;

    @Option(names = "--all", description = "List every cable that did not pass, or carried no traffic.")
    private boolean all;

    @Activate
    public CertifyCommand(
            @Reference MadService mad,
            @Reference Snapshots snapshots,
            @Reference CollectorRegistry collectors,
            @Reference Health health) {
        super(mad);
        this.snapshots = snapshots;
        this.collectors = collectors;
        this.health = health;
        options = new CheckOptions(health);
    }

    @Override
    public void declare(CommandSpec spec) {
        super.declare(spec);
        options.declare(spec, true);
    }

    @Override
    public int run(Invocation call) {
        if (resume && retest) {
            throw usage("--resume and --retest do not go together");
        }
        Settings settings = options.settings(call);
        Path file = progress != null ? progress : Path.of(call.setting("state").orElseThrow(), "certify.json");
        checkOutputs(settings);
        Certificate certificate;
        if (progress == null) {
            try (LockFile unused = LockFile.tryTake(file.resolveSibling("certify.lock"))
                    .orElseThrow(() -> new InputException(
                            "another certify is using " + file + ". Give this one its own --progress FILE"))) {
                certificate = measure(settings, file, call);
            }
        } else {
            certificate = measure(settings, file, call);
        }
        if (json()) {
            certificate.json().print(call.out());
        } else {
            CertificateText.print(certificate, call.out(), all);
        }
        call.out().flush();
        if (html != null) {
            UserFiles.write(html, SignOffPage.of(certificate).getBytes(UTF_8));
        }
        if (csv != null) {
            UserFiles.write(csv, CertificateText.csv(certificate).getBytes(UTF_8));
        }
        return certificate.verdict().exitStatus;
    }

    /** Before the window, which may take hours. */
    private void checkOutputs(Settings settings) {
        Set<Path> used = settings.paths().values().stream()
                .flatMap(List::stream)
                .map(input -> input.toAbsolutePath().normalize())
                .collect(Collectors.toCollection(HashSet::new));
        for (Path output :
                Stream.of(html, csv, progress).filter(Objects::nonNull).toList()) {
            Path whole = output.toAbsolutePath().normalize();
            if (!used.add(whole)) {
                throw usage(output + " is named twice, so it would be overwritten");
            }
            if (!Files.isDirectory(whole.resolveSibling("."))) {
                throw new InputException("cannot write " + output + ": no such folder");
            }
        }
    }

    private Certificate measure(Settings settings, Path file, Invocation call) {
        String option = Collector.WINDOW.name();
        Optional<Duration> window = settings.get(option).stream()
                .reduce((first, last) -> last)
                .map(text -> Numbers.parseSeconds("--window", text));
        // The window is this command's own. The collectors read once each time.
        Snapshot prepared = options.prepare(settings.with(option, List.of()), Optional.empty());
        Criteria criteria = Criteria.of(settings, prepared, health);
        Optional<SavedProgress> saved = resume || retest ? Optional.of(SavedProgress.read(file)) : Optional.empty();
        saved.ifPresent(earlier -> earlier.requireSame(criteria, file));
        Needs needs = health.needs(prepared).and(Needs.quantities());
        try (Sources sources = sources(call, null, snapshots)) {
            Instant began = now();
            List<Snapshot> first = read(sources, needs, prepared);
            BurnIn burnIn = new BurnIn(
                    health,
                    collectors.choose(needs).only(RegisteredCollector::hasWindow),
                    criteria,
                    name(sources.all(), first, call),
                    call.setting("version").orElse(""));
            Certificate latest = resume
                    ? burnIn.resume(saved.orElseThrow(), first, began, window)
                    : burnIn.begin(first, now(), window, saved);
            if (!resume) {
                SavedProgress.setAside(file);
            }
            SavedProgress.write(file, latest, burnIn.subnets());
            announce(latest, call);
            try {
                while (!latest.isFinished()) {
                    await(latest, call);
                    Instant time = now();
                    latest = burnIn.next(read(sources, needs, prepared), time);
                    SavedProgress.write(file, latest, burnIn.subnets());
                    if (!latest.isFinished()) {
                        call.warn(status(latest, time));
                    }
                }
            } catch (InterruptedException | IbException e) {
                // Cleared, since an interrupt would close the files that are still to be written.
                boolean isInterrupted = Thread.interrupted() || e instanceof InterruptedException;
                call.warn((isInterrupted ? "interrupted" : e.getMessage()) + "; the progress is kept in " + file);
            }
            return latest;
        }
    }

    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS);
    }

    private List<Snapshot> read(Sources sources, Needs needs, Snapshot prepared) {
        Instant began = now();
        // A new source, since one keeps its scan.
        List<Snapshot> readings = sources.take(
                sources.all(),
                source -> snapshots.take(source.through(source.session().orElseThrow()), needs, prepared));
        if (readings.stream()
                .anyMatch(reading ->
                        reading.taken().filter(time -> time.isBefore(began)).isPresent())) {
            throw new InputException("certify needs readings of its own. Leave out --max-age and IBSCOPE_MAX_AGE");
        }
        return readings;
    }

    private String name(List<Source> sources, List<Snapshot> readings, Invocation call) {
        List<String> names = IntStream.range(0, sources.size())
                .mapToObj(i ->
                        snapshots.subnetName(sources.get(i), readings.get(i).fabric()))
                .toList();
        return Text.all(names) + " (" + DataOrigin.of(call, null, Map.of()).source() + ")";
    }

    private static void announce(Certificate first, Invocation call) {
        if (first.isFinished()) {
            return;
        }
        Duration needed = Duration.between(first.since(), first.until()).plus(first.needs());
        if (!first.needs().isZero()) {
            call.warn("proving the BER limit takes a window of " + Times.text(needed) + " (--window "
                    + Times.seconds(needed) + ")"
                    + (needed.compareTo(first.window()) > 0
                            ? ". This one is shorter, so good cables may stay unproven"
                            : ""));
        }
        long tested = first.measured().stream()
                .filter(result -> !first.isFromEarlier(result))
                .count();
        call.warn("testing " + Text.count(tested, "cable") + " until "
                + Times.text(first.since().plus(first.window())));
    }

    /** Waits for the time of the next reading. */
    private static void await(Certificate latest, Invocation call) throws InterruptedException {
        Duration step = Times.longest(
                SHORTEST_STEP, Collections.min(List.of(latest.window().dividedBy(READINGS), LONGEST_STEP)));
        Instant due = Collections.min(List.of(now().plus(step), latest.since().plus(latest.window())));
        while (now().isBefore(due)) {
            call.progress(() -> status(latest, now()));
            Thread.sleep(Math.max(1, Math.min(1000, Duration.between(now(), due).toMillis())));
        }
    }

    private static String status(Certificate latest, Instant time) {
        long failed = latest.measured().stream()
                .filter(result -> result.verdict() == Verdict.FAIL)
                .count();
        return Times.text(Duration.between(latest.since(), time)) + " of " + Times.text(latest.window()) + ", "
                + Text.count(failed, "cable") + " failed so far";
    }
}
