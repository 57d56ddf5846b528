package org.ibscope.health;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.names.AdapterList;

/**
 * A part of a mutual relation between groups of ports, such as "cannot talk to", that one clause can tell.
 *
 * @param subjects each of these groups is related to each of the others
 * @param isMutual whether the subjects' hosts are also related to each other
 */
public record GroupPairs(List<List<Port>> groups, BitSet subjects, BitSet others, boolean isMutual) {
    /**
     * Tells each related pair once. The groups that are related to the most ports come first, so that one odd host is the
     * subject, and not all the rest.
     *
     * @param related gives a new set of the groups that one is related to
     */
    public static List<GroupPairs> cover(List<List<Port>> groups, IntFunction<BitSet> related) {
        Map<BitSet, BitSet> alike = new LinkedHashMap<>();
        for (int i = 0; i < groups.size(); i++) {
            alike.computeIfAbsent(related.apply(i), unused -> new BitSet()).set(i);
        }
        record Row(BitSet subjects, BitSet related, int weight) {}
        List<Row> rows = alike.entrySet().stream()
                .map(row -> new Row(
                        row.getValue(),
                        row.getKey(),
                        row.getKey().stream().map(i -> groups.get(i).size()).sum()))
                .sorted(Comparator.comparingInt(Row::weight).reversed())
                .toList();
        List<GroupPairs> parts = new ArrayList<>();
        BitSet told = new BitSet();
        for (Row row : rows) {
            boolean isMutual = row.related.intersects(row.subjects)
                    && ports(groups, row.subjects).stream()
                                    .map(AdapterList::host)
                                    .distinct()
                                    .count()
                            > 1;
            told.or(row.subjects);
            row.related.andNot(told);
            if (isMutual || !row.related.isEmpty()) {
                parts.add(new GroupPairs(groups, row.subjects, row.related, isMutual));
            }
        }
        return parts;
    }

    public List<Port> subjectPorts() {
        return ports(groups, subjects);
    }

    public List<Port> otherPorts() {
        return ports(groups, others);
    }

    private static List<Port> ports(List<List<Port>> groups, BitSet which) {
        return which.stream().mapToObj(groups::get).flatMap(List::stream).toList();
    }

    /** "n[1-4] VERB each other or n7". */
    public String describe(AdapterList names, String verb, String conjunction) {
        String rest = others.isEmpty() ? "" : names.brief(otherPorts());
        return names.brief(subjectPorts()) + " " + verb + " "
                + (!isMutual ? rest : rest.isEmpty() ? "each other" : "each other " + conjunction + " " + rest);
    }
}
