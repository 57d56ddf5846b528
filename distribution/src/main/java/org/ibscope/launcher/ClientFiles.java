package org.ibscope.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Finds the files that a client names, and gives them their names back in what is printed. */
final class ClientFiles {
    private static final List<String> STANDARD = List.of("/dev/stdin", "/dev/stdout", "/dev/stderr");

    private final ClientRequest request;
    private final Function<Path, @Nullable String> clientsStat;

    /** Longest first, since one name may begin another. Each character stands for a byte. */
    private final Map<String, String> typed = new ConcurrentSkipListMap<>(Comparator.reverseOrder());

    ClientFiles(ClientRequest request, Function<Path, @Nullable String> clientsStat) {
        this.request = request;
        this.clientsStat = clientsStat;
    }

    /** The service's name for a file. It fails unless the client finds the very same file under its own name. */
    Path find(Path file) {
        Path here = translate(file);
        if (file.equals(Path.of("/dev/tty")) || !FileView.identify(here).equals(FileView.identify(file, clientsStat))) {
            throw new UncheckedIOException(new IOException("the service cannot open " + file
                    + " as you can; move it, or do without --socket and IBSCOPE_SOCKET"));
        }
        if (!here.equals(file)) {
            typed.put(raw(here), raw(file));
        }
        return here;
    }

    private Path translate(Path file) {
        if (!file.isAbsolute()) {
            // The dot sets this name apart from any that the command prints for other reasons.
            return request.directory().resolve(".").resolve(file);
        }
        String process = "/proc/" + request.pid() + "/";
        int standard = STANDARD.indexOf(file.toString());
        return Path.of(
                standard >= 0
                        ? process + "fd/" + standard
                        : file.toString()
                                .replaceFirst("^/dev/(?=fd/)|^/proc/self/", Matcher.quoteReplacement(process)));
    }

    byte[] asTyped(byte[] output) {
        if (typed.isEmpty()) {
            return output;
        }
        String text = new String(output, StandardCharsets.ISO_8859_1);
        for (Map.Entry<String, String> name : typed.entrySet()) {
            text = text.replace(name.getKey(), name.getValue());
        }
        return text.getBytes(StandardCharsets.ISO_8859_1);
    }

    private static String raw(Path path) {
        return new String(path.toString().getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }
}
