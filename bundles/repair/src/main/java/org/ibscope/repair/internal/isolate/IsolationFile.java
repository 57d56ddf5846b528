package org.ibscope.repair.internal.isolate;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.store.LockFile;
import org.ibscope.store.StoredFile;
import org.ibscope.subnet.EventLog;
import org.ibscope.subnet.OldFolder;
import org.ibscope.subnet.StoreHealth;
import org.ibscope.subnet.Subnet;
import org.ibscope.subnet.Subnets;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * The isolations and the trials, each in its subnet's isolations.json. They are read together and share one lock, since a
 * command finds a record by name before it knows the subnet.
 */
@Component(service = IsolationFile.class)
public final class IsolationFile {
    /** Version 1 had no trials. */
    private static final int VERSION = 2;

    private static final String NAME = "isolations.json";

    private final Subnets subnets;
    private final StoreHealth health;

    @Activate
    public IsolationFile(@Reference Subnets subnets, @Reference StoreHealth health) {
        this.subnets = subnets;
        this.health = health;
    }

    record Contents(Path file, List<Isolation> isolations, List<Trial> trials) {
        Contents withIsolations(Stream<Isolation> other) {
            return new Contents(file, other.toList(), trials);
        }

        Contents withTrials(Stream<Trial> other) {
            return new Contents(file, isolations, other.toList());
        }

        Stream<Isolation> isolationsBut(Isolation cable) {
            return isolations.stream()
                    .filter(each -> !each.near().id().equals(cable.near().id()));
        }

        Stream<Trial> trialsBut(Isolation cable) {
            return trials.stream()
                    .filter(trial -> !trial.cable().isAt(cable.near().id()));
        }

        boolean has(Isolation cable) {
            return isolationsBut(cable).count() + trialsBut(cable).count() < isolations.size() + trials.size();
        }
    }

    private static Path file(Subnet subnet) {
        return subnet.folder().resolve(NAME);
    }

    private Contents contents(Path file) {
        try {
            Contents contents = new StoredFile(file, VERSION)
                    .read()
                    .map(saved -> new Contents(
                            file,
                            saved.get("isolations").items().map(Isolation::read).toList(),
                            saved.get("version").number(VERSION) < 2
                                    ? List.of()
                                    : saved.get("trials")
                                            .items()
                                            .map(Trial::read)
                                            .toList()))
                    .orElseGet(() -> new Contents(file, List.of(), List.of()));
            health.worked(file);
            return contents;
        } catch (InputException e) {
            health.failed(file, e.getMessage() + ", so isolated cables are taken for faults");
            throw e;
        }
    }

    private Stream<Contents> all() {
        try {
            return subnets.known().stream().map(IsolationFile::file).map(this::contents);
        } catch (OldFolder.Blocked e) {
            return Stream.of(contents(e.isolations()));
        }
    }

    Contents in(Path subnetFolder) {
        return contents(subnetFolder.resolve(NAME));
    }

    List<Isolation> read() {
        return all().flatMap(each -> each.isolations.stream()).toList();
    }

    /** Without that of a cable which is being isolated again. */
    List<Trial> trials() {
        return all().flatMap(own -> own.trials.stream()
                        .filter(trial -> own.isolations.stream()
                                .noneMatch(
                                        each -> trial.cable().isAt(each.near().id()))))
                .toList();
    }

    List<Subnet> subnets() {
        try {
            return subnets.known();
        } catch (OldFolder.Blocked e) {
            return List.of();
        }
    }

    /** Call it before a cable of that fabric gets its first record. */
    void remember(Fabric fabric, LocalPort port) {
        subnets.remember(fabric, port);
    }

    private Subnet subnetOf(PortId port) {
        return subnets.known().stream()
                .filter(subnet -> subnet.has(port))
                .findFirst()
                .orElseThrow(() -> new InputException("no subnet in " + subnets.folder() + " has " + port));
    }

    /**
     * Adds an event about a cable to its subnet's log.
     *
     * @throws InputException if that cannot be written
     */
    void log(Event event) {
        new EventLog(subnetOf(event.ports().get(0).id()).folder()).append(List.of(event));
    }

    /** The record and the log of writes have it too, so a log that cannot be written must not fail the command. */
    void announce(Event event, Invocation call) {
        try {
            // A bundle that runs a repair tells people in its own words.
            log(
                    call instanceof UnattendedCall
                            ? new Event(event.time(), event.type(), event.message(), event.ports())
                            : event);
        } catch (IbException e) {
            call.warn(String.valueOf(e.getMessage()));
        }
    }

    /** What became of a change to a trial. */
    enum Update {
        DONE,
        /** Another run has changed the trial, or is working on the file. */
        OVERTAKEN,
        /** This user may not write the file. */
        REFUSED
    }

    private Path lockName() {
        return subnets.folder().resolve("isolations.lock");
    }

    /** Records what a check has learned of a trial, or with null ends it. It waits for nobody. */
    Update tryToUpdate(Trial recorded, @Nullable Trial updated) {
        try (Lock lock = LockFile.tryTake(lockName()).map(Lock::new).orElse(null)) {
            return lock != null && lock.update(recorded, updated) ? Update.DONE : Update.OVERTAKEN;
        } catch (InputException e) {
            return Update.REFUSED;
        }
    }

    /** Waits until no other command is isolating or restoring. */
    Lock lock(Consumer<Supplier<String>> progress) {
        return new Lock(
                LockFile.take(lockName(), () -> progress.accept(() -> "Waiting for another isolate or restore")));
    }

    /** The right to change the files. */
    final class Lock implements AutoCloseable {
        private final LockFile held;

        private Lock(LockFile held) {
            this.held = held;
        }

        /** Adds a record, in place of any other of that cable. A trial stays until the port is surely disabled. */
        void put(Isolation isolation) {
            change(
                    isolation,
                    own -> own.withIsolations(Stream.concat(own.isolationsBut(isolation), Stream.of(isolation)))
                            .withTrials(
                                    isolation.busyUntil() != null ? own.trials.stream() : own.trialsBut(isolation)));
        }

        /** Adds a new isolation. Its event comes first, so that a kill leaves no record without one. */
        void begin(Isolation isolation, Consumer<Event> announce) {
            announce.accept(
                    isolation.event("isolated", "was isolated by " + isolation.user() + ": " + isolation.reason()));
            try {
                put(isolation);
            } catch (InputException e) {
                announce.accept(
                        isolation.event("isolate-failed", "was not isolated after all: it could not be recorded"));
                throw e;
            }
        }

        /** Adds a trial, in place of its cable's isolation or earlier trial. */
        void put(Trial trial) {
            change(
                    trial.cable(),
                    own -> own.withIsolations(own.isolationsBut(trial.cable()))
                            .withTrials(Stream.concat(own.trialsBut(trial.cable()), Stream.of(trial))));
        }

        void remove(Isolation isolation) {
            change(isolation, own -> own.withIsolations(own.isolationsBut(isolation)));
        }

        /** Changes a trial, or with null ends it. False if it is no longer as it was. */
        boolean update(Trial recorded, @Nullable Trial updated) {
            if (!trials().contains(recorded)) {
                return false;
            }
            change(
                    recorded.cable(),
                    own -> own.withTrials(Stream.concat(own.trialsBut(recorded.cable()), Stream.ofNullable(updated))));
            return true;
        }

        private void change(Isolation cable, UnaryOperator<Contents> change) {
            Contents changed = change.apply(subnets.known().stream()
                    .map(subnet -> contents(file(subnet)))
                    .filter(own -> own.has(cable))
                    .findFirst()
                    .orElseGet(() -> contents(file(subnetOf(cable.near().id())))));
            new StoredFile(changed.file, VERSION)
                    .writeEvenIfFull(json -> json.put(
                                    "isolations", changed.isolations.stream().map(Isolation::json))
                            .put("trials", changed.trials.stream().map(Trial::saved)));
        }

        @Override
        public void close() {
            held.close();
        }
    }
}
