package org.ibscope.cabling.plan;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.shape.NodeNameIndex;
import org.ibscope.util.InputException;

/**
 * The cables that a fabric should have.
 *
 * @param fabrics those of its parts that are saved fabrics. These tell of all cables; a table may tell of some
 */
public record CablingPlan(List<PlannedCable> cables, List<Fabric> fabrics) {
    public static CablingPlan of(Fabric fabric, String source) {
        return new CablingPlan(
                cablesOf(fabric)
                        .map(link -> new PlannedCable(
                                PlannedCable.End.of(link.a()), PlannedCable.End.of(link.b()), source, link.rate()))
                        .toList(),
                List.of(fabric));
    }

    /** But for those within a switch. */
    static Stream<Link> cablesOf(Fabric fabric) {
        return fabric.links().stream().filter(link -> !Planes.of(fabric).isInternal(link));
    }

    /** The fabric that it is about: that of whole XDR switches, unless it is a table that names their chips. */
    Fabric view(Fabric fabric) {
        Planes planes = Planes.of(fabric);
        if (!planes.any()) {
            return fabric;
        }
        Set<Object> laterChips = fabric.nodes().stream()
                .filter(node -> planes.chips(node).indexOf(node) > 0)
                .flatMap(chip -> Stream.of(chip.guid(), NodeNameIndex.fold(chip.description())))
                .collect(Collectors.toSet());
        return fabrics.isEmpty() && devices().map(PlannedDevice::key).anyMatch(laterChips::contains)
                ? fabric
                : planes.merged();
    }

    /**
     * The same with a number for each port that it gives by label, where the device is in the fabric.
     *
     * @throws InputException if a device has no such label
     */
    CablingPlan numbered(Fabric fabric, PortLabels labels) {
        if (!hasLabels()) {
            return this;
        }
        DeviceMatcher devices = new DeviceMatcher(this, fabric);
        return new CablingPlan(
                cables.stream()
                        .map(cable -> {
                            try {
                                return new PlannedCable(
                                        numbered(cable.a(), devices, labels),
                                        numbered(cable.b(), devices, labels),
                                        cable.source(),
                                        cable.rate());
                            } catch (InputException e) {
                                throw new InputException(cable.source() + ": " + e.getMessage(), e);
                            }
                        })
                        .toList(),
                fabrics);
    }

    private static PlannedCable.End numbered(PlannedCable.End end, DeviceMatcher devices, PortLabels labels) {
        Set<Node> nodes = devices.of(end.device());
        return end.label().isEmpty() || nodes.size() != 1
                ? end
                : new PlannedCable.End(
                        end.device(), labels.number(nodes.iterator().next(), end.label()), end.label(), end.note());
    }

    boolean hasLabels() {
        return cables.stream()
                .flatMap(cable -> cable.ends().stream())
                .anyMatch(end -> !end.label().isEmpty());
    }

    static CablingPlan join(List<CablingPlan> parts) {
        return new CablingPlan(
                parts.stream().flatMap(part -> part.cables.stream()).toList(),
                parts.stream().flatMap(part -> part.fabrics.stream()).toList());
    }

    Stream<PlannedDevice> devices() {
        return Stream.concat(
                fabrics.stream().flatMap(fabric -> fabric.nodes().stream()).map(PlannedDevice::of),
                cables.stream()
                        .flatMap(
                                cable -> Stream.of(cable.a().device(), cable.b().device())));
    }
}
