package org.ibscope.discovery.internal.print;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** What --diffcheck can compare. */
public enum DiffKey {
    SW,
    CA,
    ROUTER,
    PORT,
    STATE,
    LID,
    NODEDESC;

    /** Reads a list with commas. Empty if a word is not one of those allowed. */
    public static Optional<Set<DiffKey>> parse(String list, Set<DiffKey> allowed) {
        Set<DiffKey> keys = EnumSet.noneOf(DiffKey.class);
        for (String word : list.split(",")) {
            Optional<DiffKey> key = allowed.stream()
                    .filter(each -> each.name().equalsIgnoreCase(word))
                    .findAny();
            if (key.isEmpty() && !word.isEmpty()) {
                return Optional.empty();
            }
            key.ifPresent(keys::add);
        }
        return Optional.of(keys);
    }
}
