package org.ibscope.mad;

import java.util.Locale;
import java.util.Optional;

/** The kinds of node. */
public enum NodeType {
    CA(1),
    SWITCH(2),
    ROUTER(3);

    private static final NodeType[] ALL = values();

    private final int code;

    NodeType(int code) {
        this.code = code;
    }

    /** The type that NodeInfo means by a code. */
    public static Optional<NodeType> of(long code) {
        for (NodeType type : ALL) {
            if (type.code == code) {
                return Optional.of(type);
            }
        }
        return Optional.empty();
    }

    public int code() {
        return code;
    }

    /** As in JSON: {@code ca}, {@code switch} or {@code router}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
