package org.ibscope.porttools.internal.host;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the servers tell of this host. */
final class ThisHost {
    private static final int MAX_PROCESSORS = 256;

    private ThisHost() {}

    /** With the NIS domain behind a dot. Linux calls an unset one "(none)", and the originals send that too. */
    static String name() {
        String host = read("/proc/sys/kernel/hostname").strip();
        String domain = read("/proc/sys/kernel/domainname").strip();
        return (host.isEmpty() ? "?hostname?" : host) + (domain.isEmpty() ? "" : "." + domain);
    }

    static String processors() {
        return processors(read("/proc/cpuinfo"));
    }

    /** A line for each processor in the text of /proc/cpuinfo. */
    static String processors(String cpuInfo) {
        String[] blocks = cpuInfo.split("(?m)^processor\t", -1);
        return IntStream.range(1, Math.min(blocks.length, MAX_PROCESSORS + 1))
                .mapToObj(i -> "cpu " + (i - 1) + ": model " + value(blocks[i], "model name") + " MHZ "
                        + value(blocks[i], "cpu MHz") + "\n")
                .collect(Collectors.joining());
    }

    private static String value(String block, String name) {
        Matcher line = Pattern.compile("(?m)^" + name + "\t+:(.*)").matcher(block);
        return line.find() ? line.group(1) : " unknown";
    }

    private static String read(String file) {
        try {
            return Files.readString(Path.of(file), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }
}
