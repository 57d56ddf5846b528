package org.ibscope.fabric.names;

import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what a user may have meant to type. */
public final class Spelling {
    private Spelling() {}

    /** The name that the fewest changed letters turn a text into. Letter case does not count. */
    public static Optional<String> nearest(String text, Collection<String> names) {
        String typed = NodeNameIndex.fold(text.substring(0, Math.min(text.length(), 100)));
        return names.stream()
                .map(name -> Map.entry(name, distance(typed, NodeNameIndex.fold(name))))
                .min(Map.Entry.<String, Integer>comparingByValue()
                        .thenComparing(each -> -Arrays.mismatch(
                                typed.toCharArray(),
                                NodeNameIndex.fold(each.getKey()).toCharArray()))
                        .thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey);
    }

    /** How many letters must be changed, added or taken away to turn one text into another. */
    public static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int changed = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(changed, 1 + Math.min(row[j], diagonal));
            }
        }
        return row[to.length()];
    }
}
