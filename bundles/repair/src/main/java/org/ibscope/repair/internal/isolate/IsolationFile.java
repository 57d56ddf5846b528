package org.ibscope.repair.internal.isolate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/**
 * The isolations and the trials, in the state folder. Through the socket that is the service's, so that its checks see them. The
 * simulator has a file of its own, since it may play a real fabric with the same GUIDs.
 */
@Component(service = IsolationFile.class)
public final class IsolationFile {
    /** Version 1 had no trials. */
    private static final int VERSION = 2;

    private static final long POLL_MILLIS = 100;

    private final @Nullable Path file;

    /** A process has a file's lock as a whole, so its own threads need another. */
    private final Semaphore turn = new Semaphore(1);

    @Activate
    public IsolationFile(BundleContext context) {
        this(context.getProperty("ibscope.state"), "sim".equals(context.getProperty("ibscope.transport")));
    }

    IsolationFile(@Nullable String state, boolean isSimulated) {
        file = state == null ? null : Path.of(state, isSimulated ? "isolations-sim.json" : "isolations.json");
    }

    private record Contents(List<Isolation> isolations, List<Trial> trials) {}

    private Contents contents() {
        if (file == null || Files.notExists(file)) {
            return new Contents(List.of(), List.of());
        }
        JsonInput saved = JsonInput.parse(file, UserFiles.text(UserFiles.read(file)));
        int version = saved.get("version").number(Integer.MAX_VALUE);
        if (version > VERSION) {
            throw saved.problem("a later release of ibscope wrote this file; use that release");
        }
        return new Contents(
                saved.get("isolations").items().map(Isolation::read).toList(),
                version < 2
                        ? List.of()
                        : saved.get("trials").items().map(Trial::read).toList());
    }

    List<Isolation> read() {
        return contents().isolations;
    }

    /** Without that of a cable which is being isolated again. */
    List<Trial> trials() {
        Contents all = contents();
        return all.trials.stream()
                .filter(trial -> all.isolations.stream()
                        .noneMatch(each -> trial.cable().isAt(each.near().id())))
                .toList();
    }

    /** What became of a change to a trial. */
    enum Update {
        DONE,
        /** Another run has changed the trial, or is working on the file. */
        OVERTAKEN,
        /** This user may not write the file. */
        REFUSED
    }

    /** Records what a check has learned of a trial, or with null ends it. It waits for nobody. */
    Update tryToUpdate(Trial recorded, @Nullable Trial updated) {
        if (file == null || !turn.tryAcquire()) {
            return Update.OVERTAKEN;
        }
        try (Lock lock = new Lock(file)) {
            return lock.tryToTake() && lock.update(recorded, updated) ? Update.DONE : Update.OVERTAKEN;
        } catch (IOException | InputException e) {
            return Update.REFUSED;
        }
    }

    /** Waits until no other command is isolating or restoring. */
    Lock lock(Consumer<Supplier<String>> progress) {
        if (file == null) {
            throw new InputException("there is no state folder to keep the record in; name one in IBSCOPE_STATE");
        }
        UserFiles.makeFolder(file.toAbsolutePath().resolveSibling("."));
        Lock lock = null;
        try {
            turn.acquire();
            lock = new Lock(file);
            while (!lock.tryToTake()) {
                progress.accept(() -> "Waiting for another isolate or restore");
                Thread.sleep(POLL_MILLIS);
            }
            return lock;
        } catch (IOException | InterruptedException | RuntimeException e) {
            if (lock != null) {
                lock.close();
            }
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new IbException("cannot lock " + file + ": " + e.getMessage(), e);
        }
    }

    /** The right to change the file. */
    final class Lock implements AutoCloseable {
        private final Path target;
        private @Nullable RandomAccessFile held;

        private Lock(Path target) {
            this.target = target;
        }

        private boolean tryToTake() throws IOException {
            if (held == null) {
                held = new RandomAccessFile(target + ".lock", "rw");
            }
            return held.getChannel().tryLock() != null;
        }

        /** Adds a record, in place of any other of that cable. A trial stays until the port is surely disabled. */
        void put(Isolation isolation) {
            write(
                    Stream.concat(others(isolation), Stream.of(isolation)),
                    isolation.busyUntil() != null ? contents().trials.stream() : otherTrials(isolation));
        }

        /** Adds a trial, in place of its cable's isolation or earlier trial. */
        void put(Trial trial) {
            write(others(trial.cable()), Stream.concat(otherTrials(trial.cable()), Stream.of(trial)));
        }

        void remove(Isolation isolation) {
            write(others(isolation), contents().trials.stream());
        }

        /** Changes a trial, or with null ends it. False if it is no longer as it was. */
        boolean update(Trial recorded, @Nullable Trial updated) {
            if (!trials().contains(recorded)) {
                return false;
            }
            write(read().stream(), Stream.concat(otherTrials(recorded.cable()), Stream.ofNullable(updated)));
            return true;
        }

        private Stream<Isolation> others(Isolation isolation) {
            return read().stream()
                    .filter(each -> !each.near().id().equals(isolation.near().id()));
        }

        private Stream<Trial> otherTrials(Isolation cable) {
            return contents().trials.stream()
                    .filter(trial -> !trial.cable().isAt(cable.near().id()));
        }

        private void write(Stream<Isolation> isolations, Stream<Trial> trials) {
            StringWriter text = new StringWriter();
            Json.object()
                    .put("version", VERSION)
                    .put("isolations", isolations.map(Isolation::json))
                    .put("trials", trials.map(Trial::saved))
                    .print(text);
            UserFiles.write(target, text.toString().getBytes(UTF_8));
        }

        @Override
        public void close() {
            try {
                if (held != null) {
                    held.close();
                }
            } catch (IOException e) {
                throw new IbException("cannot unlock " + target + ": " + e.getMessage(), e);
            } finally {
                turn.release();
            }
        }
    }
}
