package org.ibscope.fabric.names;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.fabric.HostName;

/** What the names of hosts and adapters say about which are alike. */
public final class HostKinds {
    private static final Pattern DOMAIN = Pattern.compile("\\.[a-z].*");
    /** A number, or what a cloud gives its hosts in place of one: a word of hex digits, or a count in base 36. */
    private static final Pattern SERIAL = Pattern.compile("\\b(?=[a-f]*\\d)[\\da-f]{6,}\\b|\\d{4}[\\da-z]{2}\\b|\\d+");

    private static final Pattern NUMBERED = Pattern.compile("(hca-|mlx\\d_)(\\d{1,4})");

    private HostKinds() {}

    /** In lower case, and without a domain. */
    public static String host(HostName name) {
        return key(name.host());
    }

    /** The same of a host's name alone. It is equal for all spellings of that name. */
    public static String key(String name) {
        String host = name.toLowerCase(Locale.ROOT);
        return host.indexOf('.') < 0 ? host : DOMAIN.matcher(host).replaceFirst("");
    }

    /** Equal for hosts that are named alike, such as gpu007 and gpu112. */
    public static String family(HostName name) {
        return SERIAL.matcher(host(name)).replaceAll("#");
    }

    /** Equal for the two names of one adapter: NVIDIA's driver package calls mlx5_5 HCA-6. */
    public static String adapter(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        Matcher numbered = NUMBERED.matcher(lower);
        return numbered.matches()
                ? "hca-" + (Integer.parseInt(numbered.group(2)) + (lower.startsWith("mlx") ? 1 : 0))
                : lower;
    }

    /** An adapter's name in the form that another name has. */
    public static String spelledLike(String adapter, String sample) {
        Matcher number = NUMBERED.matcher(adapter(adapter));
        Matcher form = NUMBERED.matcher(sample.toLowerCase(Locale.ROOT));
        return number.matches() && form.matches()
                ? sample.substring(0, form.end(1))
                        + (Integer.parseInt(number.group(2)) - (form.group(1).startsWith("mlx") ? 1 : 0))
                : adapter;
    }
}
