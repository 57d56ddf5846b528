package org.ibscope.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/** A program's exit status and what it printed. A stream that was redirected gives no text. */
public record ProgramRun(int status, String out, String err) {
    /** A program that prints more is left waiting, and so misses its deadline. */
    private static final int MOST_BYTES = 1 << 27;

    /** Runs a program to its end. At the deadline, or at an interrupt, it is killed with its children. */
    public static ProgramRun of(ProcessBuilder program, String input, Duration deadline)
            throws IOException, TimeoutException, InterruptedException {
        long end = System.nanoTime() + deadline.toNanos();
        Process process = program.start();
        try {
            // Each pipe has a thread, since any of them may block past the deadline.
            Future<?> unused = aside(() -> feed(process, input));
            Future<String> out = aside(() -> text(process.getInputStream()));
            Future<String> err = aside(() -> text(process.getErrorStream()));
            if (!process.waitFor(end - System.nanoTime(), NANOSECONDS)) {
                throw new TimeoutException();
            }
            return new ProgramRun(
                    process.exitValue(),
                    out.get(end - System.nanoTime(), NANOSECONDS),
                    err.get(end - System.nanoTime(), NANOSECONDS));
        } catch (ExecutionException e) {
            throw new IOException("its output could not be read", e);
        } finally {
            if (process.isAlive()) {
                List<ProcessHandle> children = process.descendants().toList();
                // Process.destroyForcibly would wait for the thread that feeds it.
                process.toHandle().destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }

    /** It need not read its input, so nobody asks how this went. */
    private static String feed(Process process, String input) throws IOException {
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        return input;
    }

    private static String text(InputStream stream) throws IOException {
        return new String(stream.readNBytes(MOST_BYTES), UTF_8);
    }

    private static Future<String> aside(Callable<String> work) {
        FutureTask<String> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "ibscope pipe");
        thread.setDaemon(true);
        thread.start();
        return task;
    }
}
