package org.ibscope.repair.internal.order;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.PlannedPort;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.site.PlanNotes;
import org.ibscope.mad.Guid;

/** The ports of a snapshot as a technician finds them: whole XDR switches, with their labels, racks and cables. */
final class Places {
    private final Planes planes;
    private final Fabric fabric;
    private final PortLabels labels;
    private final Map<PortId, PlanNotes.Note> notes = new HashMap<>();
    /** A plan gives racks with cables, so a device has that of its first port. */
    private final Map<Guid, String> racks = new HashMap<>();

    private final Map<PortId, String> parts, serials;

    Places(Snapshot snapshot) {
        planes = Planes.of(snapshot.fabric());
        fabric = planes.merged();
        labels = PortLabels.of(snapshot.withFabric(fabric));
        snapshot.get(PlanNotes.class)
                .ifPresent(plan -> new TreeMap<>(plan.byPort()).forEach((port, note) -> {
                    notes.put(whole(port), note);
                    if (!note.rack().isEmpty()) {
                        racks.putIfAbsent(whole(port).node(), note.rack());
                    }
                }));
        parts = texts(snapshot, CableSerial.PART, CableSerial.DEVICE_PART);
        serials = texts(snapshot, CableSerial.QUANTITY, CableSerial.DEVICE_SERIAL);
    }

    private Map<PortId, String> texts(Snapshot snapshot, Quantity... quantities) {
        return Stream.of(quantities)
                .flatMap(quantity -> snapshot.measurements().of(quantity).stream())
                .collect(Collectors.toMap(value -> whole(value.port()), Measurement::text, (first, plane) -> first));
    }

    PortId whole(PortId port) {
        return planes.whole(port);
    }

    /** A port, or with port 0 a whole device. */
    PlannedPort at(PortId port) {
        PortId whole = whole(port);
        PlanNotes.Note note = notes.getOrDefault(whole, PlanNotes.Note.NONE);
        return new PlannedPort(
                fabric.name(new PortId(whole.node(), 0)),
                whole.node(),
                whole.port(),
                labels.at(whole).orElse(""),
                note.rack(),
                note.cableId());
    }

    /** With the fabric's name and label, if the fabric has the device. */
    PlannedPort resolve(PlannedPort port) {
        Guid node = port.node();
        return node == null || fabric.node(node) == null ? port : at(new PortId(node, port.port()));
    }

    Optional<PortId> peer(PortId port) {
        return Optional.ofNullable(fabric.port(port)).map(Port::peer).map(Port::id);
    }

    /** Whether a port has a plug, even one whose far end was not read. */
    boolean isOccupied(PortId id) {
        Port port = fabric.port(id);
        return port != null && (port.peer() != null || port.hasLink());
    }

    boolean isDisabled(PortId id) {
        Port port = fabric.port(id);
        return port != null && port.isDisabled();
    }

    boolean isSwitch(PortId port) {
        Node node = fabric.node(port.node());
        return node != null && node.isSwitch();
    }

    String rack(PlannedPort port) {
        String own = port.rack();
        return own.isEmpty() && port.node() != null ? racks.getOrDefault(port.node(), "") : own;
    }

    String part(PortId port) {
        return parts.getOrDefault(port, "");
    }

    String serial(PortId port) {
        return serials.getOrDefault(port, "");
    }

    /** Where a plug goes: "leaf0 port 34 (cage 17/2)", or "a free port of leaf0". */
    static String target(PlannedPort port) {
        return isAnyFreePort(port) ? "a free port of " + port.device() : name(port);
    }

    static boolean isAnyFreePort(PlannedPort port) {
        return port.node() != null && port.port() == 0;
    }

    /** "leaf0 port 34 (cage 17/2)", or the device alone. */
    static String name(PlannedPort port) {
        if (port.port() == 0) {
            return port.device() + (port.label().isEmpty() ? "" : " cage " + port.label());
        }
        return port.device() + " port " + number(port);
    }

    /** "34 (cage 17/2)", or "34". */
    static String number(PlannedPort port) {
        return port.port() + (port.label().isEmpty() ? "" : " (cage " + port.label() + ")");
    }
}
