package org.ibscope.command.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.ibscope.util.IbException;

/** Reads what a person types. It reads only once a line is there, because Ctrl-C cannot end a read that waits. */
final class Keyboard {
    private static final int POLL_MILLIS = 20;

    private Keyboard() {}

    /** Waits until a line has been typed on this process's terminal. */
    static void await(InputStream in) {
        // The shell's streams never tell what is waiting, but the terminal behind them does. It must stay open.
        InputStream terminal = new FileInputStream(FileDescriptor.in);
        try {
            while (in.available() == 0 && terminal.available() == 0) {
                Thread.sleep(POLL_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IbException("Interrupted", e);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    static String line(InputStream in) {
        try {
            // Byte by byte, because what follows the line is the shell's.
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            for (int c = in.read(); c >= 0 && c != '\n' && c != '\r'; c = in.read()) {
                line.write(c);
            }
            return line.toString(UTF_8);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static IbException unreadable(IOException e) {
        return new IbException("cannot read the terminal: " + e.getMessage(), e);
    }
}
