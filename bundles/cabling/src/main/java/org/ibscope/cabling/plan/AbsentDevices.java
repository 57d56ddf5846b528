package org.ibscope.cabling.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.site.UnseenCables;
import org.ibscope.mad.NodeType;

/** Gives the planned cables of the devices that were not found, so that a map can show where they belong. */
final class AbsentDevices {
    /** A table need not say what is a switch, and an adapter has no higher port. */
    private static final int LAST_ADAPTER_PORT = 2;

    private AbsentDevices() {}

    /** The keys of the devices of some cables that are switches. */
    static Set<Object> switches(Collection<PlacedCable> rows) {
        return rows.stream()
                .flatMap(row -> row.cable().bothWays())
                .filter(cable -> cable.a().device().type() == null
                        ? cable.a().port() > LAST_ADAPTER_PORT
                                || !cable.a().label().isEmpty()
                                || cable.b().device().type() == NodeType.CA
                        : cable.a().device().isSwitch())
                .map(cable -> cable.a().device().key())
                .collect(Collectors.toSet());
    }

    /** {@code open} has the cables that are not in place. */
    static UnseenCables cables(Collection<PlacedCable> open, Predicate<PlannedDevice> isFound, Fabric fabric) {
        Set<Object> switches = switches(open);

        List<UnseenCables.Cable> cables = new ArrayList<>();
        for (PlacedCable row : open) {
            List<UnseenCables.End> ends = row.bothWays()
                    .filter(way ->
                            way.a() != null || !isFound.test(way.cable().a().device()))
                    .map(way -> firstEnd(way, switches, fabric))
                    .toList();
            if (ends.size() == 2 && row.ports().count() < 2) {
                cables.add(new UnseenCables.Cable(ends.get(0), ends.get(1)));
            }
        }
        return new UnseenCables(List.copyOf(cables));
    }

    private static UnseenCables.End firstEnd(PlacedCable row, Set<Object> switches, Fabric fabric) {
        PortId found = row.a();
        if (found != null) {
            Node node = requireNonNull(fabric.node(found.node()));
            return new UnseenCables.End(node.guid(), node.shortName(), node.isSwitch(), found.port());
        }
        PlannedDevice device = row.cable().a().device();
        return new UnseenCables.End(
                device.guid(),
                device.toString(),
                switches.contains(device.key()),
                row.cable().a().port());
    }
}
