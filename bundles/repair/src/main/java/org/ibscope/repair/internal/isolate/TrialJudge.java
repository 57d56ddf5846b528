package org.ibscope.repair.internal.isolate;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.CountersSince;
import org.ibscope.health.Report;
import org.ibscope.mad.LinkRate;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;

/** The rules of a trial: when it passes, fails, or begins again. restore, check and serve all go by them. */
final class TrialJudge {
    static final String REBOOT = "a device at one end was rebooted";

    /** How it reads and judges. */
    interface Instruments {
        /** Reads a cable's ends now. The result has the whole fabric, and no gaps but its own. */
        Snapshot read(Link cable, List<String> thresholds);

        /** What the collectors keep of a reading, by their names. */
        Map<String, String> save(Snapshot reading);

        Snapshot restore(Map<String, String> saved);

        /** A reading with only what its collectors have counted since an earlier one. */
        Snapshot countFrom(Snapshot reading, Snapshot start);

        Report judge(Snapshot reading);

        /** Whether a check's data grows with time. */
        boolean countsErrors(String check);

        Instant now();
    }

    /**
     * How a trial stands.
     *
     * @param trial as it is to be recorded from now on
     * @param isDown whether its link is down, so that nothing could be measured
     */
    record Progress(Trial trial, TrialVerdict verdict, boolean isDown) {}

    private final Instruments instruments;
    private final Fabric scanned;

    TrialJudge(Instruments instruments, Fabric scanned) {
        this.instruments = instruments;
        this.scanned = scanned;
    }

    /**
     * Takes the first reading of a cable whose link is up. Whatever its counters hold is the old cable's, or from training.
     *
     * @throws IbException if it cannot be read
     */
    Progress begin(Isolation isolated, List<String> thresholds) {
        return begin(isolated, false, thresholds);
    }

    Progress beginAgain(Trial trial, List<String> thresholds) {
        return begin(trial.cable(), trial.isNew(), thresholds);
    }

    private Progress begin(Isolation isolated, boolean isNew, List<String> thresholds) {
        Link link = link(isolated).orElseThrow(() -> new IbException(isolated.near() + " has left the fabric"));
        Snapshot reading = instruments.read(link, thresholds);
        Isolation cable = asItIs(isolated, link, reading);
        unreadable(isolated, cable, reading).ifPresent(why -> {
            throw new IbException("the cable could not be watched: " + why);
        });
        return start(cable, isNew || isolated.wasReplacedBy(cable).orElse(false), link, reading, thresholds, null);
    }

    /** Of two devices, one that has fallen silent looks like a model that never tells. But it did tell its serial number. */
    private Optional<String> unreadable(Isolation before, Isolation now, Snapshot reading) {
        return reading.gaps().stream()
                .map(scanned::describe)
                .findFirst()
                .or(() -> now.ends()
                        .filter(end -> end.serial() == null
                                && before.ends().anyMatch(old -> old.id().equals(end.id()) && old.serial() != null))
                        .map(end -> end + " told its cable's serial number before, and does not now")
                        .findFirst());
    }

    private Progress start(
            Isolation cable,
            boolean isNew,
            Link link,
            Snapshot reading,
            List<String> thresholds,
            @Nullable String restart) {
        Instant now = instruments.now();
        Report report = judge(reading, reading, Duration.ZERO, false);
        Trial trial = new Trial(
                cable,
                isNew,
                now,
                restart,
                now,
                thresholds,
                TrialVerdict.judges(report, link),
                instruments.save(reading),
                List.of());
        return progress(trial, verdict(trial, link, reading, reading));
    }

    /** Reads the cable again. */
    Progress measure(Trial trial) {
        Link link = link(trial.cable()).orElse(null);
        if (link == null) {
            return new Progress(
                    trial,
                    trial.hasFailed()
                            ? TrialVerdict.failed(trial.faults())
                            : TrialVerdict.blocked("its link is down, or its far end does not answer"),
                    true);
        }
        Snapshot reading = instruments.read(link, trial.thresholds());
        Isolation cable = asItIs(trial.cable(), link, reading);
        Optional<String> unreadable = unreadable(trial.cable(), cable, reading);
        Optional<String> changed = compare(trial.cable(), cable);
        boolean isReplaced = trial.cable().wasReplacedBy(cable).orElse(false);
        Function<String, Progress> restart = why -> unreadable
                .map(obstacle -> progress(trial, TrialVerdict.blocked(obstacle)))
                .orElseGet(() -> start(cable, trial.isNew() || isReplaced, link, reading, trial.thresholds(), why));
        if (changed.isEmpty() && unreadable.isEmpty() && isReplaced) {
            return restart.apply("the cable was replaced");
        }
        if (trial.hasFailed() || changed.isPresent()) {
            return progress(
                    trial,
                    TrialVerdict.failed(
                            trial.hasFailed()
                                    ? trial.faults()
                                    : changed.stream().toList()));
        }
        if (cable.ends().anyMatch(end -> !trial.cable().isAt(end.id()))) {
            return restart.apply("the device at its far end was replaced");
        }
        Snapshot start = instruments.restore(trial.start());
        CountersSince counters = CountersSince.of(start, reading);
        if (counters.showReboot()) {
            return restart.apply(REBOOT);
        }
        TrialVerdict verdict = verdict(trial, link, reading, start);
        if (!verdict.isBad() && counters.wereCleared()) {
            return restart.apply("its counters were cleared");
        }
        if (verdict.isGood() && unreadable.isPresent()) {
            return progress(trial, TrialVerdict.blocked(unreadable.get()));
        }
        return progress(
                trial,
                verdict.isGood()
                                && !TrialVerdict.faults(instruments.judge(reading), link)
                                        .isEmpty()
                        ? verdict.withProof(
                                "Its counters still hold the old errors, and check reports those until you clear them (perfquery -R, mlxlink --pc).")
                        : verdict);
    }

    private Progress progress(Trial trial, TrialVerdict verdict) {
        return new Progress(
                verdict.isBad()
                        ? trial.failed(verdict.faults())
                        : trial.until().equals(trial.since())
                                ? trial.endingAt(instruments.now().plus(verdict.left()))
                                : trial,
                verdict,
                false);
    }

    private TrialVerdict verdict(Trial trial, Link link, Snapshot reading, Snapshot start) {
        Duration elapsed = Duration.between(trial.since(), instruments.now());
        TrialVerdict verdict = TrialVerdict.of(
                judge(reading, start, elapsed, false), link, trial.checks(), instruments::countsErrors, elapsed);
        // What the old cable got stuck is no fault of the new one, but it hides any. The checks know which counters
        // matter.
        return verdict.isBad() || !CountersSince.of(start, reading).anyIsStuck()
                ? verdict
                : verdict.withObstacles(TrialVerdict.faults(judge(reading, start, elapsed, true), link).stream()
                        .map(stuck -> stuck + ", so new errors cannot be seen. Clear the counter with perfquery -R.")
                        .toList());
    }

    private Report judge(Snapshot reading, Snapshot start, Duration elapsed, boolean showsStuck) {
        Snapshot gains = instruments.countFrom(reading, start);
        Duration window = Collections.max(List.of(elapsed, Duration.ofMillis(1)));
        return instruments.judge(
                reading.get(Counters.class).isEmpty()
                        ? gains
                        : gains.with(
                                Counters.class, CountersSince.of(start, reading).gains(window, showsStuck)));
    }

    private Optional<Link> link(Isolation cable) {
        return Optional.ofNullable(cable.nearIn(scanned)).map(Link::of);
    }

    private Isolation asItIs(Isolation recorded, Link link, Snapshot reading) {
        Port near = link.a().id().equals(recorded.near().id()) ? link.a() : link.b();
        return Isolation.of(near, reading, recorded.user(), recorded.time(), recorded.reason());
    }

    /** What is wrong with a cable that is up, against the record of what it was. */
    static Optional<String> compare(Isolation before, Isolation now) {
        Isolation.End was = before.far(), is = requireNonNull(now.far());
        // A device that was replaced keeps its name.
        if (was != null
                && !was.id().equals(is.id())
                && !was.toString().equals(is.toString())
                && !HostName.isNameless(is.name())) {
            return Optional.of("the cable now leads to " + is + ", not to " + was);
        }
        LinkRate old = before.rate(), rate = now.rate();
        return old != null
                        && rate != null
                        && rate.dataBytesPerSecond().orElse(0)
                                < old.dataBytesPerSecond().orElse(0)
                ? Optional.of("it runs at " + rate + ", and ran at " + old + " before")
                : Optional.empty();
    }
}
