package org.ibscope.shell.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/** A command's output into a pipe or a file. Gogo's stream swallows errors, and the command would print on for ever. */
final class RedirectedOutput extends OutputStream {
    private final PrintStream out;

    RedirectedOutput(PrintStream out) {
        this.out = out;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
        if (out.checkError()) {
            // A command ends without a message on a broken pipe. ShellSession reports a file that is full.
            throw new IOException("Broken pipe");
        }
    }
}
