package org.ibscope.repair.internal.isolate;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.counters.Counters;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.site.CablesOnTrial;
import org.ibscope.fabric.watch.Event;
import org.ibscope.health.CountersSince;
import org.ibscope.health.Health;
import org.ibscope.pma.CounterValues;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Measures the cables that are on trial, and keeps their records up to date where this user may write them. */
@Component
public final class TrialCollector implements Collector {
    static final String NAME = "trials";

    /** How often serve measures a cable whose port counters are quiet. Each reading asks the SA for its paths. */
    private static final Duration PAUSE = Duration.ofSeconds(30);

    /**
     * The trials of this fabric's cables.
     *
     * @param unrecorded the disabled ends of those whose news could not be written to the record
     */
    record Reading(Instant time, List<TrialJudge.Progress> trials, Set<PortId> unrecorded) {}

    /** What serve's next sweep compares its counters with. */
    private record Seen(Map<PortId, CounterValues> counters) {}

    private final IsolationFile file;
    private final CollectorRegistry collectors;
    private final Health health;

    @Activate
    public TrialCollector(
            @Reference IsolationFile file, @Reference CollectorRegistry collectors, @Reference Health health) {
        this.file = file;
        this.collectors = collectors;
        this.health = health;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Set<String> after() {
        return Set.of(Counters.COLLECTOR);
    }

    @Override
    public Optional<Duration> interval() {
        return Optional.of(Duration.ZERO);
    }

    @Override
    public boolean sendsSmps() {
        return false;
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        Fabric fabric = snapshot.fabric();
        List<Trial> trials = file.trials().stream()
                .filter(trial -> trial.cable().nearIn(fabric) != null)
                .toList();
        if (trials.isEmpty()) {
            return snapshot.with(Reading.class, new Reading(Instant.now(), List.of(), Set.of()));
        }
        Seen seen = new Seen(CountersSince.latest(snapshot));
        TrialJudge.Instruments instruments = new LiveInstruments(collectors, health, fabric, context);
        Reading reading = context.previous()
                .filter(previous -> previous.fabric().equals(fabric) && isQuiet(trials, previous, seen))
                .flatMap(previous -> previous.get(Reading.class))
                .filter(last -> last.trials.stream()
                                .map(TrialJudge.Progress::trial)
                                .toList()
                                .equals(trials)
                        && Duration.between(last.time, Instant.now()).abs().compareTo(PAUSE) < 0)
                .orElseGet(() -> measure(trials, new TrialJudge(instruments, fabric), context));
        return add(snapshot, reading, WINDOW.in(snapshot).isPresent()).with(Seen.class, seen);
    }

    private static boolean isQuiet(List<Trial> trials, Snapshot previous, Seen now) {
        Map<PortId, CounterValues> before =
                previous.get(Seen.class).map(Seen::counters).orElse(Map.of());
        return trials.stream()
                .filter(trial -> !trial.hasFailed())
                .flatMap(trial -> trial.cable().ends())
                .allMatch(end -> {
                    CounterValues old = before.get(end.id()), values = now.counters.get(end.id());
                    return (old == null || values == null)
                            ? values == null
                            : !values.differs(old, CountersSince.ERRORS);
                });
    }

    private Reading measure(List<Trial> trials, TrialJudge judge, Context context) {
        List<TrialJudge.Progress> all = new ArrayList<>();
        Set<PortId> unrecorded = new HashSet<>();
        for (Trial trial : trials) {
            TrialJudge.Progress progress = judge.measure(trial);
            all.add(progress);
            if (progress.verdict().isGood() || !progress.trial().equals(trial)) {
                IsolationFile.Update update =
                        file.tryToUpdate(trial, progress.verdict().isGood() ? null : progress.trial());
                if (update == IsolationFile.Update.DONE) {
                    TrialWords.event(trial, progress).ifPresent(event -> tell(event, context));
                } else if (update == IsolationFile.Update.REFUSED) {
                    unrecorded.add(trial.cable().near().id());
                }
            }
        }
        return new Reading(Instant.now(), all, unrecorded);
    }

    /** A single run says it aside too, since its report may leave this cable out, and no later run will know. */
    private void tell(Event event, Context context) {
        if (context.previous().isEmpty()) {
            context.note(event.message());
        }
        try {
            file.log(event);
        } catch (InputException e) {
            context.note(String.valueOf(e.getMessage()));
        }
    }

    /** A window that the user asked for judges growth by itself, and goes on after this reading. */
    private static Snapshot add(Snapshot snapshot, Reading reading, boolean hasWindow) {
        Map<PortId, Set<String>> spokenFor = new HashMap<>();
        for (TrialJudge.Progress each : reading.trials) {
            Link cable = Optional.ofNullable(each.trial().cable().nearIn(snapshot.fabric()))
                    .map(Link::of)
                    .orElse(null);
            // The totals of a cable that may be the old one still speak against it.
            if (cable != null && each.trial().isNew() && !hasWindow) {
                Set<String> checks = each.verdict().measured();
                TrialVerdict.ports(cable, snapshot.fabric()).forEach(port -> spokenFor.put(port, checks));
            }
        }
        return snapshot.with(Reading.class, reading).with(CablesOnTrial.class, new CablesOnTrial(spokenFor));
    }

    @Override
    public Optional<Json> save(Snapshot snapshot) {
        return snapshot.get(Reading.class)
                .map(reading -> Json.object()
                        .put("time", reading.time)
                        .put("window", WINDOW.in(snapshot).isPresent())
                        .put("trials", reading.trials.stream().map(each -> json(each, reading))));
    }

    private static Json json(TrialJudge.Progress progress, Reading reading) {
        PortId port = progress.trial().cable().near().id();
        return Json.object()
                .put("trial", progress.trial().saved())
                .put("verdict", progress.verdict().json())
                .put("down", progress.isDown())
                .put("recorded", !reading.unrecorded.contains(port));
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        List<TrialJudge.Progress> trials = new ArrayList<>();
        Set<PortId> unrecorded = new HashSet<>();
        saved.get("trials").items().forEach(each -> {
            Trial trial = Trial.read(each.get("trial"));
            trials.add(new TrialJudge.Progress(
                    trial,
                    TrialVerdict.read(each.get("verdict")),
                    each.get("down").flag()));
            if (!each.get("recorded").flag()) {
                unrecorded.add(trial.cable().near().id());
            }
        });
        return add(
                snapshot,
                new Reading(Isolation.time(saved.get("time")), trials, unrecorded),
                saved.get("window").flag());
    }
}
