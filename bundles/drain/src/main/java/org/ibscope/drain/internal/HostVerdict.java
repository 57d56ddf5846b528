package org.ibscope.drain.internal;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.names.HostKinds;

/**
 * Whether a host is fit for jobs.
 *
 * @param reason empty if it is ok
 * @param ports those of the finding that gave the reason
 * @param subnets the ids of the subnets in which it has this verdict
 */
record HostVerdict(String name, Kind kind, String reason, List<PortId> ports, Set<String> subnets) {
    /** The best first. */
    enum Kind {
        OK,
        UNKNOWN,
        FAULT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Equal for two spellings of a host's name. */
    static String key(String name) {
        return HostKinds.key(name);
    }

    /** The worse of two, with the first one's reason if they are alike. */
    HostVerdict and(HostVerdict other) {
        if (kind != other.kind) {
            return kind.compareTo(other.kind) > 0 ? this : other;
        }
        Set<String> both = new TreeSet<>(subnets);
        both.addAll(other.subnets);
        return new HostVerdict(name, kind, reason, ports, both);
    }
}
