package org.ibscope.command.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.ibscope.util.IbException;

/** Reads what a person types, in a way that Ctrl-C can end: a read of standard input does not notice an interrupt. */
final class Keyboard {
    private Keyboard() {}

    /** One line, which is empty if the input has ended. */
    static String line(InputStream in) {
        FutureTask<String> typed = new FutureTask<>(() -> {
            // Byte by byte, because what follows the line is the shell's.
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            for (int c = in.read(); c >= 0 && c != '\n' && c != '\r'; c = in.read()) {
                line.write(c);
            }
            return line.toString(UTF_8);
        });
        Thread reader = new Thread(typed, "ibscope-keyboard");
        reader.setDaemon(true);
        reader.start();
        try {
            return typed.get();
        } catch (InterruptedException e) {
            typed.cancel(true);
            Thread.currentThread().interrupt();
            throw new IbException("Interrupted", e);
        } catch (ExecutionException e) {
            throw new IbException("cannot read the terminal: " + e.getMessage(), e);
        }
    }
}
