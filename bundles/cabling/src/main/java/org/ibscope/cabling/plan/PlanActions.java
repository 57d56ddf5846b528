package org.ibscope.cabling.plan;

import java.util.ArrayList;
import java.util.List;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.PlannedPort;
import org.ibscope.util.Text;

/** What a technician does about a difference from the plan. */
public final class PlanActions {
    /** For a missing cable whose two devices are there. */
    public static final String PLUG_IN = "Plug in or reseat {} at both ends, and replace it if the link stays down.";

    private PlanActions() {}

    /** An absent device may only be off. If it is on, each of its cables is missing. */
    static List<Finding.Action> of(Difference.Missing missing) {
        boolean isOneCable = missing.cables().size() == 1;
        List<Finding.Action> actions = new ArrayList<>();
        for (PlannedDevice device : isOneCable ? List.<PlannedDevice>of() : missing.causes()) {
            String name = missing.switches().contains(device) ? device.toString() : hostOf(device);
            String rack = missing.cables().stream()
                    .flatMap(row -> row.cable().ends().stream())
                    .filter(end -> end.device().key().equals(device.key()))
                    .map(end -> end.note().rack())
                    .filter(text -> !text.isEmpty())
                    .findFirst()
                    .orElse("");
            actions.add(Finding.Action.powerOn(
                    new PlannedPort(name, null, 0, "", rack, ""),
                    "Check that " + name + " is installed and has power."));
        }
        String sentence = missing.absent().isEmpty()
                ? PLUG_IN
                : isOneCable
                        ? "Plug in or reseat {} at both ends, and check that " + Text.all(missing.absent())
                                + (missing.absent().size() == 1 ? " has" : " have") + " power."
                        : "Plug in or reseat {} at both ends, if its link is still down.";
        for (PlacedCable row : missing.cables()) {
            PlacedCable way = row.a() == null && row.b() != null ? row.reversed() : row;
            actions.add(Finding.Action.plugIn(List.of(firstEnd(way), firstEnd(way.reversed())), sentence));
        }
        return actions.stream().distinct().toList();
    }

    private static String hostOf(PlannedDevice adapter) {
        return HostName.parse(adapter.name()).map(HostName::host).orElse(adapter.toString());
    }

    static List<Finding.Action> of(Difference.Swapped swap) {
        return List.of(
                Finding.Action.move(
                        swap.one().id(),
                        PlannedPort.of(swap.other().node(), swap.other().number())),
                Finding.Action.move(
                        swap.other().id(),
                        PlannedPort.of(swap.one().node(), swap.one().number())));
    }

    static List<Finding.Action> of(Difference.Moved moved) {
        return moved.plugs().stream()
                .map(plug -> Finding.Action.move(
                        plug.now().id(),
                        firstEnd(
                                plug.planned().equals(moved.planned().a())
                                        ? moved.planned()
                                        : moved.planned().reversed())))
                .toList();
    }

    static List<Finding.Action> of(Difference.Stranger stranger) {
        return List.of(Finding.Action.move(
                stranger.found().id(), firstEnd(stranger.planned().reversed())));
    }

    private static PlannedPort firstEnd(PlacedCable row) {
        PlannedCable.End end = row.cable().a();
        PortId found = row.a();
        return new PlannedPort(
                end.device().toString(),
                found == null ? null : found.node(),
                found == null ? end.port() : found.port(),
                end.label(),
                end.note().rack(),
                end.note().cableId());
    }
}
