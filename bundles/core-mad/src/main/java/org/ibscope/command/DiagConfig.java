package org.ibscope.command;

import java.nio.file.Path;
import java.util.Locale;
import org.ibscope.mad.SessionOptions;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;

/** The defaults in ibdiag.conf. */
final class DiagConfig {
    static final Path SYSTEM_FILE = Path.of("/etc/infiniband-diags/ibdiag.conf");

    SessionOptions options = SessionOptions.DEFAULT;
    boolean vendorProbes = true;

    /** Only the device and the port that the user's own file names. */
    SessionOptions usersPort = SessionOptions.DEFAULT;

    /** Reads a file over what has been read before. Keys that only other tools use are ignored. */
    void read(Path file) {
        UserFiles.eachLine(file, line -> {
            String[] parts = line.split("\\s*=\\s*", 2);
            if (parts.length < 2) {
                throw new InputException("expected NAME=VALUE, found " + Text.quote(line));
            }
            String value = parts[1].replaceFirst("\\s+#.*", "").replaceFirst("^\"(.*)\"$", "$1");
            switch (parts[0].toLowerCase(Locale.ROOT)) {
                case "ca" -> {
                    options = options.withDevice(value.isEmpty() ? null : value);
                    usersPort = usersPort.withDevice(options.device());
                }
                case "port" -> {
                    options = options.withPort(Numbers.parseInt("Port", value, 0, 255));
                    usersPort = usersPort.withPort(options.port());
                }
                case "timeout" ->
                    options = options.withTimeoutMillis(Numbers.parseInt("timeout", value, 0, Integer.MAX_VALUE));
                case "m_key" -> options = options.withMKey(key("m_key", value));
                case "sa_key" -> options = options.withSmKey(key("sa_key", value));
                case "mlx_epi" -> vendorProbes = flag(value);
                default -> {}
            }
        });
    }

    /** The error leaves the text out: it is nearly a key. */
    static long key(String name, String text) {
        try {
            return Numbers.parse(name, text);
        } catch (InputException e) {
            throw new InputException(name + " is not a 64-bit number");
        }
    }

    private static boolean flag(String text) {
        if (!text.matches("(?i)true|false")) {
            throw new InputException("MLX_EPI is true or false, not " + Text.quote(text));
        }
        return Boolean.parseBoolean(text);
    }
}
