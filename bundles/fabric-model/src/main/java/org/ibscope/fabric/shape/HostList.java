package org.ibscope.fabric.shape;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Slurm's short form for a set of names: node[01-04,07],store1. */
public final class HostList {
    /** A name as its stem and its last digits. A number too long to count with stays in the stem. */
    private record Name(String stem, String digits) {
        private static final Pattern NUMBERED = Pattern.compile("(.*\\D|)(\\d{1,18})");

        static Name of(String name) {
            Matcher parts = NUMBERED.matcher(name);
            return parts.matches() ? new Name(parts.group(1), parts.group(2)) : new Name(name, "");
        }

        /** Slurm pads each number of a range to the width of its first. */
        boolean isStepsAfter(Name first, int steps) {
            String number = String.valueOf(Long.parseLong(first.digits) + steps);
            return digits.equals("0".repeat(Math.max(0, first.digits.length() - number.length())) + number);
        }
    }

    /** node9 comes before node10. */
    public static final Comparator<String> ORDER = Comparator.comparing(
            Name::of,
            Comparator.comparing(Name::stem)
                    .thenComparingInt(name -> name.digits.length())
                    .thenComparing(Name::digits));

    private HostList() {}

    public static String compress(Collection<String> names) {
        Map<String, List<Name>> groups = new LinkedHashMap<>();
        names.stream()
                .distinct()
                .sorted(ORDER)
                .map(Name::of)
                .forEach(name -> groups.computeIfAbsent(
                                name.stem + (name.digits.isEmpty() ? "" : "["), unused -> new ArrayList<>())
                        .add(name));
        return groups.values().stream()
                .map(group -> group.get(0).stem + (group.size() == 1 ? group.get(0).digits : ranges(group)))
                .collect(Collectors.joining(","));
    }

    private static String ranges(List<Name> names) {
        StringJoiner ranges = new StringJoiner(",", "[", "]");
        int start = 0;
        while (start < names.size()) {
            Name first = names.get(start);
            int end = start + 1;
            while (end < names.size() && names.get(end).isStepsAfter(first, end - start)) {
                end++;
            }
            ranges.add(first.digits + (end - start == 1 ? "" : "-" + names.get(end - 1).digits));
            start = end;
        }
        return ranges.toString();
    }
}
