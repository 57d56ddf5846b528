package org.ibscope.autoisolate.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.fabric.watch.Event;
import org.ibscope.repair.Repairs;
import org.ibscope.util.IbException;
import org.ibscope.util.Text;

/** Decides what to isolate and restore in one subnet. It has no thread or clock of its own. */
final class AutoIsolator {
    /** The user in the record, by which it knows its own. No account has such a name. */
    static final String USER = "serve --auto-isolate";

    /** Each attempt costs a scan, and a technician may need a while to plug in the fibre. */
    static final Duration PAUSE = Duration.ofMinutes(5);

    static final int MOST_TRIES = 3;
    private static final int SWEEPS_PER_SERIAL_READ = 4;
    private static final String INCOMPLETE = "the reading is incomplete";

    /**
     * What a sweep found.
     *
     * @param gap something that it could not read; empty if it is complete
     * @param out the isolated cables whose ports are still disabled
     */
    record Reading(Fabric fabric, Optional<String> gap, List<BadCable> bad, IsolatedCables out) {}

    private final Repairs repairs;
    private final Path folder;
    private final Limits limits;
    private final boolean isDryRun;
    private final InstantSource clock;
    private final Consumer<Event> events;
    private final Attempts attempts;
    private final Map<PortId, Instant> pausedUntil = new HashMap<>(), restorePausedUntil = new HashMap<>();
    /** Why a cable was last held back, so that people are told once. */
    private final Map<PortId, String> told = new HashMap<>();
    /** What a dry run would have taken out. */
    private final List<BadCable> pretended = new ArrayList<>();

    private long sweeps;

    AutoIsolator(
            Repairs repairs,
            Path folder,
            Limits limits,
            boolean isDryRun,
            InstantSource clock,
            Consumer<Event> events) {
        this.repairs = repairs;
        this.folder = folder;
        this.limits = limits;
        this.isDryRun = isDryRun;
        this.clock = clock;
        this.events = events;
        attempts = new Attempts(folder, !isDryRun);
    }

    private static boolean isOwnAndOut(Repairs.Cable cable) {
        return cable.user().equals(USER)
                && (cable.state() == Repairs.State.ISOLATED || cable.state() == Repairs.State.BUSY);
    }

    /** The cables that it has out now. */
    List<Repairs.Cable> own() {
        return repairs.recorded(folder).stream()
                .filter(AutoIsolator::isOwnAndOut)
                .toList();
    }

    /** Changes at most one cable, since that makes the reading old. Returns whether it may have. */
    boolean step(Reading reading, Repairs.Caller caller) {
        List<Repairs.Cable> records = repairs.recorded(folder);
        List<Repairs.Cable> own =
                records.stream().filter(AutoIsolator::isOwnAndOut).toList();
        List<BadCable> due = reading.bad.stream()
                .filter(cable -> isDue(cable, records, reading))
                .toList();
        told.keySet()
                .removeIf(port -> Stream.concat(
                                due.stream().map(BadCable::port), own.stream().map(Repairs.Cable::port))
                        .noneMatch(port::equals));
        pausedUntil.values().removeIf(clock.instant()::isAfter);
        restorePausedUntil.values().removeIf(clock.instant()::isAfter);
        // First, so that a storm cannot keep a repaired cable waiting.
        if (sweeps++ % SWEEPS_PER_SERIAL_READ == 0) {
            for (Repairs.Cable cable : own) {
                if (cable.state() == Repairs.State.ISOLATED && restore(cable, reading, caller)) {
                    return true;
                }
            }
        }
        Map<String, List<BadCable>> held = new LinkedHashMap<>();
        BadCable chosen = null;
        for (BadCable cable : due) {
            Optional<String> obstacle = reading.gap.map(gap -> INCOMPLETE).or(() -> limit(cable, own));
            if (obstacle.isPresent()) {
                if (isNews(cable.port(), obstacle.get())) {
                    held.computeIfAbsent(obstacle.get(), unused -> new ArrayList<>())
                            .add(cable);
                }
            } else if (chosen == null && !pausedUntil.containsKey(cable.port())) {
                chosen = cable;
            }
        }
        held.forEach((why, cables) -> tell(
                "auto-isolate-held",
                Severity.ERROR,
                "Not isolating "
                        + Text.some(
                                cables.stream().map(cable -> name(cable.ends())).toList()) + ": " + why
                        + reading.gap.map(gap -> " (" + gap + ")").orElse("") + ".",
                cables.stream().flatMap(cable -> cable.ends().stream()).toList()));
        return chosen != null && isolate(chosen, caller);
    }

    private boolean isDue(BadCable cable, List<Repairs.Cable> records, Reading reading) {
        Repairs.Cable record = records.stream()
                .filter(each -> cable.isAt(each.ends()))
                .findFirst()
                .orElse(null);
        if (pretended.stream().anyMatch(each -> cable.isAt(each.ends()))) {
            return false;
        }
        return record == null
                ? cable.isReason()
                : switch (record.state()) {
                    case BUSY -> false;
                    // A switch's reboot enables its ports.
                    case ISOLATED ->
                        cable.isReason()
                                && record.user().equals(USER)
                                && !reading.out.has(record.port(), reading.fabric);
                    // An older finding is about the cable that was replaced.
                    case ON_TRIAL -> cable.isReason() && cable.opened().isAfter(record.since());
                    case TRIAL_FAILED -> cable.isReason() || record.user().equals(USER);
                };
    }

    private Optional<String> limit(BadCable cable, List<Repairs.Cable> own) {
        if (own.stream().filter(each -> !cable.isAt(each.ends())).count() + pretended.size() >= limits.most()) {
            return Optional.of("the limit of " + Text.count(limits.most(), "cable")
                    + " out at once is reached (--auto-isolate-max)");
        }
        return attempts.isolationsInHour(clock.instant()) >= limits.perHour()
                ? Optional.of("the limit of " + Text.count(limits.perHour(), "cable")
                        + " an hour is reached (--auto-isolate-rate)")
                : Optional.empty();
    }

    private boolean isolate(BadCable cable, Repairs.Caller caller) {
        Runnable count = () -> attempts.addIsolation(cable.port(), clock.instant());
        Repairs.Result result =
                attempt(cable.port(), pausedUntil, () -> repairs.isolate(caller, cable.port(), cable.reason(), count));
        if (result.kind() == Repairs.Result.Kind.DONE) {
            if (isDryRun) {
                count.run();
                pretended.add(cable);
            }
            tell(
                    "auto-isolated",
                    Severity.WARNING,
                    (isDryRun ? "Would isolate " : "Isolated ") + name(cable.ends()) + ": " + cable.reason() + ". "
                            + result.account(),
                    cable.ends());
        } else if (result.kind() == Repairs.Result.Kind.REFUSED && isNews(cable.port(), result.account())) {
            tell(
                    "auto-isolate-held",
                    Severity.ERROR,
                    "Not isolating " + name(cable.ends()) + " (" + cable.reason() + "): " + result.account(),
                    cable.ends());
        }
        return result.kind() == Repairs.Result.Kind.DONE;
    }

    private boolean restore(Repairs.Cable cable, Reading reading, Repairs.Caller caller) {
        PortId port = cable.port();
        String serials = restorePausedUntil.containsKey(port)
                ? null
                : replacement(cable, reading.fabric, caller).orElse(null);
        if (serials == null) {
            return false;
        }
        if (reading.gap.isPresent()) {
            if (isNews(port, INCOMPLETE)) {
                tellNotRestoring(cable, INCOMPLETE + " (" + reading.gap.get() + ").");
            }
            return false;
        }
        List<Instant> tries = attempts.restores(port, serials);
        if (isDryRun || tries.size() >= MOST_TRIES) {
            String message = isDryRun
                    ? "Would restore " + name(cable.ends()) + ": its serial number is now " + serials + "."
                    : "Not restoring " + name(cable.ends()) + ": serial " + serials + " was tried " + MOST_TRIES
                            + " times. Check its plugs, and run ibscope restore.";
            if (isNews(port, message)) {
                tell(
                        isDryRun ? "auto-restored" : "auto-isolate-held",
                        isDryRun ? Severity.WARNING : Severity.ERROR,
                        message,
                        cable.ends());
            }
            return false;
        }
        if (tries.stream().anyMatch(time -> time.plus(PAUSE).isAfter(clock.instant()))) {
            return false;
        }
        Repairs.Result result = attempt(
                port,
                restorePausedUntil,
                () -> repairs.restore(
                        caller, port, limits.soak(), () -> attempts.addRestore(port, serials, clock.instant())));
        switch (result.kind()) {
            // As urgent as the isolation, so that whoever was told of that is told of this.
            case DONE -> tell("auto-restored", Severity.WARNING, "Restored: " + result.account(), cable.ends());
            case STILL_BAD -> tell("auto-restore-failed", Severity.ERROR, result.account(), cable.ends());
            case REFUSED -> {
                if (isNews(port, result.account())) {
                    tellNotRestoring(cable, result.account());
                }
            }
            case NOT_NEEDED -> {}
        }
        return true;
    }

    /** One cable that cannot be read must not stop the work on the others. */
    private Optional<String> replacement(Repairs.Cable cable, Fabric fabric, Repairs.Caller caller) {
        try {
            return repairs.replacement(caller, fabric, cable.port());
        } catch (IbException e) {
            String why = "its serial number cannot be read";
            if (isNews(cable.port(), why)) {
                tellNotRestoring(cable, why + ": " + e.getMessage());
            }
            return Optional.empty();
        }
    }

    private void tellNotRestoring(Repairs.Cable cable, String why) {
        tell("auto-isolate-held", Severity.ERROR, "Not restoring " + name(cable.ends()) + ": " + why, cable.ends());
    }

    private Repairs.Result attempt(PortId port, Map<PortId, Instant> pauses, Supplier<Repairs.Result> action) {
        Repairs.Result result;
        try {
            result = action.get();
        } catch (IbException e) {
            result = new Repairs.Result(Repairs.Result.Kind.REFUSED, String.valueOf(e.getMessage()));
        }
        if (result.kind() == Repairs.Result.Kind.DONE) {
            told.remove(port);
        } else if (result.kind() != Repairs.Result.Kind.STILL_BAD) {
            pauses.put(port, clock.instant().plus(PAUSE));
        }
        return result;
    }

    private boolean isNews(PortId port, String why) {
        return !why.equals(told.put(port, why));
    }

    private static String name(List<Event.Place> ends) {
        return ends.stream()
                .map(end -> end.description() + " port " + end.id().port())
                .collect(Collectors.joining(" <-> "));
    }

    private void tell(String type, Severity severity, String message, List<Event.Place> ports) {
        events.accept(new Event(clock.instant(), type, (isDryRun ? "Dry run: " : "") + message.strip(), ports)
                .alerting(severity));
    }
}
