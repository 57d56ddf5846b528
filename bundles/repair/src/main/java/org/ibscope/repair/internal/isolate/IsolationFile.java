package org.ibscope.repair.internal.isolate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.ibscope.command.Invocation;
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
 * The isolations, in the state folder. Through the socket that is the service's, so that its checks see them. The
 * simulator has a file of its own, since it may play a real fabric with the same GUIDs.
 */
@Component(service = IsolationFile.class)
public final class IsolationFile {
    private static final int VERSION = 1;
    private static final long POLL_MILLIS = 100;

    private final @Nullable Path file;

    /** A process has a file's lock as a whole, so its own threads need another. */
    private final Semaphore turn = new Semaphore(1);

    @Activate
    public IsolationFile(BundleContext context) {
        String state = context.getProperty("ibscope.state");
        boolean isSimulated = "sim".equals(context.getProperty("ibscope.transport"));
        file = state == null ? null : Path.of(state, isSimulated ? "isolations-sim.json" : "isolations.json");
    }

    List<Isolation> read() {
        if (file == null || Files.notExists(file)) {
            return List.of();
        }
        JsonInput saved = JsonInput.parse(file, UserFiles.text(UserFiles.read(file)));
        if (saved.get("version").number(Integer.MAX_VALUE) > VERSION) {
            throw saved.problem("a later release of ibscope wrote this file; use that release");
        }
        return saved.get("isolations").items().map(Isolation::read).toList();
    }

    /** Waits until no other command is isolating or restoring. */
    Lock lock(Invocation call) {
        if (file == null) {
            throw new InputException("there is no state folder to keep the record in; name one in IBSCOPE_STATE");
        }
        UserFiles.makeFolder(file.toAbsolutePath().resolveSibling("."));
        Path name = file.resolveSibling(file.getFileName() + ".lock");
        Lock lock = null;
        try {
            turn.acquire();
            lock = new Lock(file);
            lock.take(name, call);
            return lock;
        } catch (IOException | InterruptedException | RuntimeException e) {
            if (lock != null) {
                lock.close();
            }
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new IbException("cannot lock " + name + ": " + e.getMessage(), e);
        }
    }

    /** The right to change the file. */
    final class Lock implements AutoCloseable {
        private final Path target;
        private @Nullable RandomAccessFile held;

        private Lock(Path target) {
            this.target = target;
        }

        private void take(Path name, Invocation call) throws IOException, InterruptedException {
            RandomAccessFile own = new RandomAccessFile(name.toFile(), "rw");
            held = own;
            while (own.getChannel().tryLock() == null) {
                call.progress(() -> "Waiting for another isolate or restore");
                Thread.sleep(POLL_MILLIS);
            }
        }

        /** Adds a record, in place of any other of that cable. */
        void put(Isolation isolation) {
            write(Stream.concat(others(isolation), Stream.of(isolation)));
        }

        void remove(Isolation isolation) {
            write(others(isolation));
        }

        private Stream<Isolation> others(Isolation isolation) {
            return read().stream()
                    .filter(each -> !each.near().id().equals(isolation.near().id()));
        }

        private void write(Stream<Isolation> all) {
            StringWriter text = new StringWriter();
            Json.object()
                    .put("version", VERSION)
                    .put("isolations", all.map(Isolation::json))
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
