package org.ibscope.repair.internal.order;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.PlannedPort;
import org.ibscope.health.Report;

/** Makes steps of the plugs that are in the wrong ports, so that none is put where another still is. */
final class PlugMoves {
    /** @param remark a sentence to add, with a blank in front; or empty */
    private record Move(Report.Entry entry, PortId from, PlannedPort to, String remark) {}

    private final Places places;
    private final Map<PortId, Move> byPort = new LinkedHashMap<>();
    private final Set<PortId> targets = new HashSet<>();

    PlugMoves(Places places) {
        this.places = places;
    }

    void add(Report.Entry entry, PortId from, PlannedPort to) {
        add(new Move(entry, from, to, ""));
    }

    private void add(Move move) {
        byPort.putIfAbsent(move.from, move);
        move.to.id().ifPresent(targets::add);
    }

    boolean frees(PortId port) {
        return byPort.containsKey(port);
    }

    boolean fills(PortId port) {
        return targets.contains(port);
    }

    /**
     * Moves the plugs aside that are in the way and belong nowhere else. Their cables may be in use, so they stay on their
     * switches.
     *
     * @param others the steps that move no plug
     */
    void makeRoom(List<Step> others) {
        Set<PortId> freed = others.stream().flatMap(step -> step.frees.stream()).collect(Collectors.toSet());
        Set<PortId> filled = others.stream().flatMap(Step::filledPorts).collect(Collectors.toSet());
        Predicate<PortId> isInTheWay = port -> places.isOccupied(port) && !freed.contains(port) && !frees(port);
        for (Move move : List.copyOf(byPort.values())) {
            move.to.id().filter(isInTheWay).ifPresent(port -> {
                boolean maySwap =
                        port.node().equals(move.from.node()) && !fills(move.from) && !filled.contains(move.from);
                moveAside(move.entry, port, maySwap ? move.from.port() : 0);
            });
        }
        others.forEach(step -> step.filledPorts().filter(isInTheWay).forEach(port -> moveAside(step.entry, port, 0)));
    }

    private void moveAside(Report.Entry entry, PortId port, int to) {
        add(new Move(
                entry,
                port,
                places.at(new PortId(port.node(), to)),
                " Ask first: the plug in port " + port.port() + " is only in the way, and its link to "
                        + places.peer(port).map(far -> places.at(far).device()).orElse("an unknown device")
                        + " will go down."));
    }

    /** A ring of two plugs is a swap. In a longer one, a plug is left loose until its port is free. */
    List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        Set<Move> done = new HashSet<>();
        for (Move first : byPort.values()) {
            List<Move> chain = new ArrayList<>();
            Move next = first;
            while (next != null && done.add(next)) {
                chain.add(next);
                next = next.to.id().map(byPort::get).orElse(null);
            }
            boolean isRing = !chain.isEmpty() && first.equals(next);
            if (isRing && chain.size() == 2) {
                steps.add(swap(first, chain.get(1)));
            } else {
                steps.addAll(isRing ? leaveLoose(first) : List.of());
                chain.stream().skip(isRing ? 1 : 0).map(this::move).forEach(steps::add);
            }
        }
        return steps;
    }

    private Step swap(Move one, Move other) {
        PlannedPort a = places.at(one.from), b = places.at(other.from);
        Step step = step(
                one,
                a,
                (isWithinDevice(one)
                                ? "On " + a.device() + ", swap the plugs in ports " + Places.number(a) + " and "
                                        + Places.number(b)
                                : "Swap the plugs in " + Places.name(a) + " and " + Places.name(b))
                        + "." + one.remark + other.remark);
        for (Move move : List.of(one, other)) {
            step.frees.add(move.from);
            put(move, step);
        }
        return step;
    }

    private Step move(Move move) {
        PlannedPort from = places.at(move.from);
        String what;
        if (!isWithinDevice(move)) {
            what = "Move the plug from " + Places.name(from) + " to " + Places.target(move.to);
        } else if (move.to.port() == 0 && !places.isSwitch(move.from)) {
            // An adapter seldom has another port.
            what = "Take the plug out of " + Places.name(from);
        } else {
            what = "On " + from.device() + ", move the plug from port " + Places.number(from) + " to "
                    + (move.to.port() == 0 ? "a free port" : "port " + Places.number(move.to));
        }
        Step step = step(move, from, what + "." + move.remark + ifDisabled(move));
        step.frees.add(move.from);
        put(move, step);
        return step;
    }

    private List<Step> leaveLoose(Move move) {
        PlannedPort from = places.at(move.from);
        Step out = step(
                move,
                from,
                "Take the plug out of " + Places.name(from) + ", and mark it. A later step puts it back in.");
        out.frees.add(move.from);
        out.cableIds.add(move.to.cableId());
        out.moves.put(move.from, new PlannedPort("a loose plug", null, 0, "", "", ""));
        Step in = step(
                move, move.to, "Put the loose plug from " + Places.name(from) + " in " + Places.name(move.to) + ".");
        in.after.add(out);
        put(move, in);
        return List.of(out, in);
    }

    private String ifDisabled(Move move) {
        return move.to.id().filter(places::isDisabled).isPresent()
                ? " That port is disabled: ask for it to be enabled."
                : "";
    }

    private static boolean isWithinDevice(Move move) {
        return move.from.node().equals(move.to.node());
    }

    private Step step(Move move, PlannedPort near, String sentence) {
        Optional<PortId> far = places.peer(move.from);
        Step step = new Step(move.entry, near, far.map(places::at).orElse(null), sentence);
        step.cable.add(move.from);
        far.ifPresent(step.cable::add);
        return step;
    }

    /** A cable has the ID that the plan gives where it belongs. */
    private static void put(Move move, Step step) {
        step.fills.add(move.to);
        step.moves.put(move.from, move.to);
        step.cableIds.add(move.remark.isEmpty() ? move.to.cableId() : "");
    }
}
