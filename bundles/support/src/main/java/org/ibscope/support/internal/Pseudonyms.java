package org.ibscope.support.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.ibscope.util.Text;

/** What stands in a bundle for each name, serial number and text. Equal ones stay equal, and blank ones blank. */
final class Pseudonyms {
    private final UnaryOperator<String> names;
    private final boolean hides;
    private final Map<String, Map<String, String>> byKind = new HashMap<>();

    private Pseudonyms(UnaryOperator<String> names, boolean hides) {
        this.names = names;
        this.hides = hides;
    }

    static Pseudonyms of(UnaryOperator<String> names) {
        return new Pseudonyms(names, true);
    }

    /** Everything stands for itself. */
    static Pseudonyms none() {
        return new Pseudonyms(UnaryOperator.identity(), false);
    }

    boolean hides() {
        return hides;
    }

    String name(String name) {
        return given("name").computeIfAbsent(name, names);
    }

    /** Such as "serial-7". */
    String numbered(String kind, String text) {
        Map<String, String> given = given(kind);
        return !hides || text.isBlank() ? text : given.computeIfAbsent(text, unused -> kind + "-" + (given.size() + 1));
    }

    String serial(String serial) {
        return numbered("serial", serial);
    }

    private Map<String, String> given(String kind) {
        return byKind.computeIfAbsent(kind, unused -> new HashMap<>());
    }

    /** The private map: a line for each pseudonym, with a tab and what it stands for. */
    String map() {
        SortedMap<String, String> all = new TreeMap<>();
        byKind.values().forEach(given -> given.forEach((real, other) -> all.put(other, real)));
        return all.entrySet().stream()
                .filter(each -> !each.getKey().equals(each.getValue()))
                .map(each -> each.getKey() + "\t" + Text.printable(each.getValue()) + "\n")
                .collect(Collectors.joining());
    }
}
