package org.ibscope.command.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Standard output for a command that hands it on. Those that write to it may swallow errors, as Gogo does, so the first
 * one interrupts the command and is kept for its exit status.
 */
final class RawOutput extends OutputStream {
    private final OutputStream out;
    private final Thread runner = Thread.currentThread();
    private @Nullable IOException failure;
    private boolean ended;

    RawOutput(OutputStream out) {
        this.out = out;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            out.write(bytes, offset, length);
            out.flush();
        } catch (IOException e) {
            fail(e);
            throw e;
        }
    }

    private synchronized void fail(IOException e) {
        if (failure == null && !ended) {
            failure = e;
            runner.interrupt();
        }
    }

    /** Called by the runner when the command has ended. Returns what went wrong, if anything did. */
    synchronized Optional<IOException> end() {
        ended = true;
        if (failure != null) {
            Thread.interrupted();
        }
        return Optional.ofNullable(failure);
    }
}
