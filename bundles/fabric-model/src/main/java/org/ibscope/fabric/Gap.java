package org.ibscope.fabric;

import java.util.List;

/**
 * Something that could not be read.
 *
 * @param ports where it is: for a node that never answered, the port that it hangs on; empty if nowhere in particular
 * @param problem what is missing and why, without the ports' names
 * @param advice what to try
 * @param collector the name of the collector that left it, which the runner fills in; empty for the scan's
 */
public record Gap(List<PortId> ports, String problem, String advice, Cause cause, String collector) {
    /** Decides which check reports it, so that one cause gives one finding. */
    public enum Cause {
        /** Nothing more is known. */
        UNREAD,
        /** The link is up, and what is behind it does not answer. */
        SILENT_NEIGHBOR,
        DUPLICATE_GUID,
        /** It follows from a fault that has a finding of its own, such as a duplicate LID. */
        OTHER_FAULT
    }

    public Gap {
        ports = List.copyOf(ports);
    }

    public Gap(List<PortId> ports, String problem, String advice, Cause cause) {
        this(ports, problem, advice, cause, "");
    }

    public Gap(List<PortId> ports, String problem, String advice) {
        this(ports, problem, advice, Cause.UNREAD);
    }

    /** The same as a collector's. */
    public Gap leftBy(String name) {
        return new Gap(ports, problem, advice, cause, name);
    }
}
