package org.ibscope.fabric;

import java.util.List;

/**
 * Something that could not be read.
 *
 * @param ports where it is: for a node that never answered, the port that it hangs on; empty if nowhere in particular
 * @param problem what is missing and why, without the ports' names
 * @param advice what to try
 */
public record Gap(List<PortId> ports, String problem, String advice) {
    public Gap {
        ports = List.copyOf(ports);
    }
}
