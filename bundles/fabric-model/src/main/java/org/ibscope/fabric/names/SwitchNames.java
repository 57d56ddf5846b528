package org.ibscope.fabric.names;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ibscope.fabric.Node;

/** Names for switches that a scheduler can take: unique, short, and made of letters, digits, hyphens and underscores. */
public final class SwitchNames {
    /** Slurm takes 64 characters. The rest is room for a GUID and a suffix. */
    private static final int LONGEST = 54, LONGEST_BEFORE_GUID = 35;

    /** A managed switch: "MF0;leaf1:MQM8700/U1", or within a director "MF0;core:MCS8500/L01/U1". */
    private static final Pattern MANAGED = Pattern.compile("MF\\d+;(.+):[^/:]*(/.*?)??(?:/U1)?");

    private final Map<Node, String> names = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    public SwitchNames(List<Node> switches) {
        Map<String, Long> uses =
                switches.stream().collect(Collectors.groupingBy(SwitchNames::plain, Collectors.counting()));
        for (Node node :
                switches.stream().sorted(Comparator.comparing(Node::guid)).toList()) {
            String name = plain(node);
            boolean usable = uses.getOrDefault(name, 0L) == 1 && name.length() <= LONGEST;
            names.put(
                    node,
                    claim(
                            usable
                                    ? name
                                    : name.substring(0, Math.min(name.length(), LONGEST_BEFORE_GUID)) + "-"
                                            + node.guid()));
        }
    }

    private static String plain(Node node) {
        String text = node.description().strip();
        Matcher managed = MANAGED.matcher(text);
        if (managed.matches()) {
            text = managed.group(1) + Objects.requireNonNullElse(managed.group(2), "");
        }
        // Slurm reads the last digits as a number, which must fit in 64 bits.
        text = text.replaceAll("\\W+", "-").replaceAll("^-|-$", "").replaceFirst("\\d{19}$", "$0_");
        return text.isEmpty() ? "switch" : text;
    }

    public String of(Node node) {
        return Objects.requireNonNull(names.get(node));
    }

    /** That name, or one like it if it is taken. */
    public String claim(String wanted) {
        String name = wanted;
        for (int n = 2; !taken.add(name); n++) {
            name = wanted + "_" + n;
        }
        return name;
    }
}
