package org.ibscope.cabling.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.names.NodeNameIndex;
import org.ibscope.util.InputException;

/**
 * The cables that a fabric should have.
 *
 * @param fabrics those of its parts that are saved fabrics. These tell of all cables; a table may tell of some
 */
public record CablingPlan(List<PlannedCable> cables, List<Fabric> fabrics, List<IgnoredRow> ignored) {
    public static CablingPlan of(Fabric fabric, String source) {
        return new CablingPlan(
                cablesOf(fabric)
                        .map(link -> new PlannedCable(
                                PlannedCable.End.of(link.a()), PlannedCable.End.of(link.b()), source, link.rate()))
                        .toList(),
                List.of(fabric),
                fabric.gaps().stream()
                        .map(gap -> new IgnoredRow(source, 0, unread(gap)))
                        .toList());
    }

    /** A gap at a port leaves the rest of a plan good. Any other, as in a file that was cut short, may have cost any row. */
    private static Evidence unread(Gap gap) {
        return gap.ports().isEmpty()
                ? Evidence.missing("part of the plan is lost: " + gap.problem(), gap.advice())
                : Evidence.exempt("not read when the plan was saved");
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
     * @throws InputException if a device has no such label, or a table gives a switch a port that it lacks
     */
    CablingPlan numbered(Fabric fabric, PortLabels labels) {
        if (!hasLabels() && !fabrics.isEmpty()) {
            return this;
        }
        DeviceMatcher devices = new DeviceMatcher(this, fabric);
        List<PlannedCable> numbered = new ArrayList<>();
        for (PlannedCable cable : cables) {
            try {
                numbered.add(new PlannedCable(
                        numbered(cable.a(), devices, labels),
                        numbered(cable.b(), devices, labels),
                        cable.source(),
                        cable.rate()));
            } catch (InputException e) {
                throw new InputException(cable.source() + ": " + e.getMessage(), e);
            }
        }
        // A switch that is known only by its place is found once its neighbours' ports have numbers.
        return numbered.equals(cables)
                ? this
                : new CablingPlan(List.copyOf(numbered), fabrics, ignored).numbered(fabric, labels);
    }

    private PlannedCable.End numbered(PlannedCable.End end, DeviceMatcher devices, PortLabels labels) {
        Set<Node> nodes = devices.of(end.device());
        if (nodes.size() != 1) {
            return end;
        }
        Node node = nodes.iterator().next();
        if (fabrics.isEmpty() && node.isSwitch() && end.port() > node.portCount()) {
            throw new InputException(
                    node + " has no port " + end.port() + ": its ports go from 1 to " + node.portCount());
        }
        return end.label().isEmpty() || end.port() != 0
                ? end
                : new PlannedCable.End(end.device(), labels.number(node, end.label()), end.label(), end.note());
    }

    boolean hasLabels() {
        return cables.stream()
                .flatMap(cable -> cable.ends().stream())
                .anyMatch(end -> !end.label().isEmpty());
    }

    static CablingPlan join(List<CablingPlan> parts) {
        return new CablingPlan(
                parts.stream().flatMap(part -> part.cables.stream()).toList(),
                parts.stream().flatMap(part -> part.fabrics.stream()).toList(),
                parts.stream().flatMap(part -> part.ignored.stream()).toList());
    }

    Stream<PlannedDevice> devices() {
        return Stream.concat(
                fabrics.stream().flatMap(fabric -> fabric.nodes().stream()).map(PlannedDevice::of),
                cables.stream()
                        .flatMap(
                                cable -> Stream.of(cable.a().device(), cable.b().device())));
    }
}
