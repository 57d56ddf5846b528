package org.ibscope.util;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Unpacks a user's file or pipe, and says in plain words what is wrong with it. */
final class GzipInput extends FilterInputStream {

    private interface Step<T> {
        T run() throws IOException;
    }

    GzipInput(InputStream packed) throws IOException {
        super(explained(() -> new GZIPInputStream(
                new FilterInputStream(packed) {
                    /** The JDK asks this to learn whether another part follows, and a pipe cannot answer. So it always looks. */
                    @Override
                    public int available() {
                        return 1;
                    }
                },
                1 << 16)));
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        return explained(() -> in.read(buffer, offset, length));
    }

    private static <T> T explained(Step<T> step) throws IOException {
        try {
            return step.run();
        } catch (EOFException e) {
            throw new IOException("the compressed file breaks off", e);
        } catch (ZipException e) {
            throw new IOException("the compressed file is damaged", e);
        }
    }
}
