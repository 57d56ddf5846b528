package org.ibscope.phy.internal.checks;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.phy.internal.read.CableEnd;
import org.ibscope.phy.internal.read.Cables;

/** Joins the evidence of each cable's ends. A port whose far end is unknown stands for a cable of its own. */
final class CableCoverage {
    private static final Evidence CHANGED =
            Evidence.missing("the link has changed since it was read", "Wait for the next reading.");

    /** Marks a link that is no subject, such as one to a switch's built-in adapter. */
    private static final Evidence LEFT_OUT = Evidence.exempt("");

    private final boolean judgesDownPorts;
    private final Fabric fabric;
    private final Cables cables;

    /** By a link's first end. */
    private final Map<Port, Evidence> links = new HashMap<>();

    private final Coverage.Builder all = new Coverage.Builder("cable");

    CableCoverage(Fabric fabric, Cables cables, boolean judgesDownPorts) {
        this.judgesDownPorts = judgesDownPorts;
        this.fabric = fabric;
        this.cables = cables;
    }

    /** {@code read} are those of the cable's ends that have a reading which still holds. */
    void add(List<Port> ports, List<CableEnd> read, boolean hasFault, Function<CableEnd, Optional<Evidence>> evidence) {
        Optional<Evidence> both = hasFault
                ? Optional.of(Evidence.JUDGED)
                : ports.stream()
                        .flatMap(port -> read.stream()
                                .filter(end -> end.id().equals(port.id()))
                                .findAny()
                                .map(evidence)
                                .orElseGet(() -> withoutReading(port))
                                .stream())
                        .reduce(Evidence::and);
        Port first = ports.get(0);
        both.filter(any ->
                        hasFault || ports.stream().noneMatch(port -> port.node().isBuiltIn()))
                .ifPresent(known -> {
                    if (first.peer() == null) {
                        all.add(first.id(), known);
                    } else {
                        links.put(first, known);
                    }
                });
    }

    /** Of the ports that are down, only a switch's are read. */
    private Optional<Evidence> withoutReading(Port port) {
        if (cables.at(port).isPresent()) {
            return Optional.of(CHANGED).filter(any -> port.hasLink());
        }
        if (!Cables.isSocket(port, fabric)) {
            return Optional.empty();
        }
        Evidence absent = Readings.absent(port.node(), cables.unsupported());
        return Optional.of(absent)
                .filter(any -> port.hasLink()
                        || port.peer() != null
                        || (port.node().isSwitch() && judgesDownPorts && absent.equals(Readings.UNREAD)));
    }

    Coverage build() {
        Coverage linked = Coverage.ofCables(fabric, link -> links.getOrDefault(link.a(), LEFT_OUT));
        linked.judged().forEach(port -> all.add(port, Evidence.JUDGED));
        Stream.concat(linked.exempt().stream(), linked.unproven().stream())
                .filter(part -> !part.evidence().equals(LEFT_OUT))
                .forEach(part -> part.subjects().forEach(port -> all.add(port, part.at(port))));
        return all.build();
    }
}
