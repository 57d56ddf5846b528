package org.ibscope.fabric.names;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** Slurm's short form for a set of names: node[01-04,07],store1. */
public final class HostList {
    /** A name as its stem and its last digits. A number too long to count with stays in the stem. */
    private record Name(String stem, String digits) {
        private static final Pattern NUMBERED = Pattern.compile("(.*\\D|)(\\d{1,18})");

        static final Comparator<Name> ORDER = Comparator.comparing(Name::stem)
                .thenComparingInt(name -> name.digits.length())
                .thenComparing(Name::digits);

        static Name of(String name) {
            Matcher parts = NUMBERED.matcher(name);
            return parts.matches() ? new Name(parts.group(1), parts.group(2)) : new Name(name, "");
        }

        /** Slurm pads each number of a range to the width of its first. */
        boolean isStepsAfter(Name first, int steps) {
            return digits.equals(padded(Long.parseLong(first.digits) + steps, first.digits.length()));
        }
    }

    /** node9 comes before node10. */
    public static final Comparator<String> ORDER = Comparator.comparing(Name::of, Name.ORDER);

    /** More than any cluster has. A typing error can ask for billions. */
    private static final int MOST = 200_000;

    private static final Pattern ITEM = Pattern.compile("(?:[^,\\s\\[\\]]++|\\[[^\\[\\]]*+])++");
    private static final Pattern RANGE = Pattern.compile("\\s*(\\d{1,18})\\s*(?:-\\s*(\\d{1,18})\\s*)?");

    private HostList() {}

    /**
     * The names in a list, each once. Commas or blanks separate its items, and a name may have several ranges.
     *
     * @throws InputException if it is no such list, or has over 200,000 names
     */
    public static List<String> expand(String list) {
        Union union = new Union();
        union.add(list);
        return union.names();
    }

    /** The names of many lists, under one limit. */
    public static final class Union {
        /** Repeats count too, since each costs time. A host file may have a line for each rank. */
        private static final int MOST_WITH_REPEATS = 5 * MOST;

        private final Set<String> names = new LinkedHashSet<>();
        private long added;

        public List<String> names() {
            return List.copyOf(names);
        }

        /** Reads one more list, and refuses what {@link HostList#expand} does. */
        public void add(String list) {
            if (!ITEM.matcher(list).replaceAll("").matches("[,\\s]*")) {
                throw new InputException("the brackets do not match in the host list " + Text.quote(list));
            }
            for (Matcher item = ITEM.matcher(list); item.find(); ) {
                List<String> stems = List.of("");
                // Text and ranges take turns.
                String[] parts = item.group().split("[\\[\\]]", -1);
                for (int i = 0; i < parts.length; i++) {
                    List<String> endings = i % 2 == 0 ? List.of(parts[i]) : numbers(parts[i], list);
                    long count = (long) stems.size() * endings.size();
                    requireFew(count, list);
                    if (names.size() + count > MOST || added + count > MOST_WITH_REPEATS) {
                        throw new InputException("with " + Text.quote(item.group()) + ", the host list has more than "
                                + Text.count(MOST, "name"));
                    }
                    stems = stems.stream()
                            .flatMap(stem -> endings.stream().map(stem::concat))
                            .toList();
                }
                added += stems.size();
                names.addAll(stems);
            }
        }
    }

    private static List<String> numbers(String ranges, String list) {
        List<String> numbers = new ArrayList<>();
        for (String text : ranges.split(",", -1)) {
            Matcher range = RANGE.matcher(text);
            boolean isRange = range.matches();
            long first = isRange ? Long.parseLong(range.group(1)) : 0;
            long last = !isRange ? -1 : range.group(2) == null ? first : Long.parseLong(range.group(2));
            if (last < first) {
                throw new InputException(Text.quote(text) + " in the host list " + Text.quote(list)
                        + " is not a number, or a rising range such as 001-064");
            }
            requireFew(numbers.size() + last - first + 1, list);
            for (long number = first; number <= last; number++) {
                numbers.add(padded(number, range.group(1).length()));
            }
        }
        return numbers;
    }

    private static void requireFew(long count, String list) {
        if (count > MOST) {
            throw new InputException(
                    "the host list " + Text.quote(list) + " has more than " + Text.count(MOST, "name"));
        }
    }

    private static String padded(long number, int width) {
        String digits = String.valueOf(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    public static String compress(Collection<String> names) {
        Map<String, List<Name>> groups = new LinkedHashMap<>();
        names.stream()
                .distinct()
                .map(Name::of)
                .sorted(Name.ORDER)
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
