package org.ibscope.routing.internal.command;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.names.PortIndex;
import org.ibscope.routing.internal.analysis.AdaptiveSwitches;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Every way from one host to another, for {@code routes --between}. There may be thousands, so each switch is listed once. */
final class WayListing {
    /** A switch on the way. {@code hop} is the least number of cables to it, and {@code ports} is null if its entry is unread. */
    private record Stop(
            int hop,
            Node node,
            @Nullable Integer group,
            @Nullable List<Integer> ports) {}

    private final Fabric fabric;
    private final AdaptiveSwitches adaptive;
    private final Port from, to;
    private final List<Port> arrivals;
    private final Map<Node, Stop> stops = new LinkedHashMap<>();
    private final Map<Node, BigInteger> counted = new HashMap<>();
    private final List<String> faults = new ArrayList<>(), unread = new ArrayList<>();
    private final BigInteger ways;
    private boolean loops;

    WayListing(Fabric fabric, String source, String destination, Forwarding fixed, AdaptiveSwitches adaptive) {
        this.fabric = fabric;
        this.adaptive = adaptive;
        from = hostPort(source);
        to = hostPort(destination);
        if (from.equals(to)) {
            throw new InputException("--between needs two different hosts, but both are " + from);
        }
        arrivals = Planes.of(fabric).planes(to.id());
        List<Node> first = Planes.of(fabric).planes(from.id()).stream()
                .flatMap(plane -> Stream.ofNullable(plane.peer()))
                .map(Port::node)
                .toList();
        Forwarding forwarding = adaptive.over(fixed);
        List<Node> level = first;
        for (int hop = 1; !level.isEmpty(); hop++) {
            List<Node> next = new ArrayList<>();
            for (Node node : level) {
                if (!stops.containsKey(node)) {
                    next.addAll(visit(hop, node, forwarding));
                }
            }
            level = next;
        }
        ways = first.stream().map(this::count).reduce(BigInteger.ZERO, BigInteger::add);
    }

    /** Of an adapter's ports, the one with the LID or GUID that was given, or else the first. */
    private Port hostPort(String text) {
        Node node = NodeFinder.one(fabric, text);
        List<Port> ports = node.endPorts().stream()
                .filter(port -> !node.isSwitch() && port.lid().isUnicast())
                .filter(port -> Stream.ofNullable(port.peer())
                        .anyMatch(peer -> peer.node().isSwitch()))
                .toList();
        if (ports.isEmpty()) {
            throw new InputException(node + " is not a host with a LID and a cable to a switch");
        }
        return ports.stream()
                .filter(new PortIndex(fabric).find(text)::contains)
                .findFirst()
                .orElse(ports.get(0));
    }

    /** Returns the switches that it leads on to. */
    private List<Node> visit(int hop, Node node, Forwarding forwarding) {
        int lid = to.lid().value();
        int[] ports = forwarding.of(node).ports(lid, to);
        AdaptiveTable table = adaptive.serviceLevels(node) == 0 ? null : adaptive.table(node);
        stops.put(
                node,
                new Stop(
                        hop,
                        node,
                        table == null || table.group(lid) < 0 ? null : table.group(lid),
                        ports == null ? null : Arrays.stream(ports).boxed().toList()));
        Evidence evidence = adaptive.evidence(node);
        if (ports == null || evidence.kind() == Evidence.Kind.MISSING) {
            unread.add(node + ": " + (ports == null ? "its entry was not read" : evidence.reason()));
        } else if (ports.length == 0) {
            faults.add(node + ": no route");
        }
        List<Node> next = new ArrayList<>();
        for (int number : ports == null ? new int[0] : ports) {
            Port port = node.port(number), peer = peer(node, number);
            String name = fabric.name(new PortId(node.guid(), number));
            if (peer != null && peer.node().isSwitch()) {
                next.add(peer.node());
            } else if (peer == null && number > 0 && !fabric.complete() && (port == null || port.hasLink())) {
                unread.add(name + ": what it leads to was not read");
            } else if (peer == null || !arrivals.contains(peer)) {
                faults.add(name + (peer == null && number > 0 ? ": a dead port" : ": the wrong port"));
            }
        }
        return next;
    }

    private static @Nullable Port peer(Node node, int number) {
        Port port = node.port(number);
        return port == null || (port.info() != null && !port.isActive()) ? null : port.peer();
    }

    private static List<Port> peers(Stop stop) {
        return Stream.ofNullable(stop.ports)
                .flatMap(List::stream)
                .flatMap(number -> Stream.ofNullable(peer(stop.node, number)))
                .toList();
    }

    /** A switch that is being counted has a negative count. */
    private BigInteger count(Node node) {
        BigInteger known = counted.putIfAbsent(node, BigInteger.ONE.negate());
        if (known != null) {
            if (known.signum() < 0 && !loops) {
                loops = true;
                faults.add(node + ": a way comes back to it");
            }
            return known.max(BigInteger.ZERO);
        }
        BigInteger sum = BigInteger.ZERO;
        for (Port peer : peers(requireNonNull(stops.get(node)))) {
            sum = sum.add(
                    peer.node().isSwitch() ? count(peer.node()) : BigInteger.valueOf(arrivals.contains(peer) ? 1 : 0));
        }
        counted.put(node, sum);
        return sum;
    }

    boolean isComplete() {
        return unread.isEmpty();
    }

    boolean hasFaults() {
        return !faults.isEmpty();
    }

    void print(PrintWriter out) {
        out.print(Text.printable(String.format(
                        Locale.ROOT,
                        "%s%,d %s from %s to %s (LID %d), through %s.",
                        loops || !isComplete() ? "At least " : "",
                        ways,
                        ways.equals(BigInteger.ONE) ? "way" : "ways",
                        from.node(),
                        to.node(),
                        to.lid().value(),
                        Text.count(stops.size(), "switch")))
                + "\n");
        unread.forEach(line -> out.print("UNPROVEN " + Text.printable(line) + "\n"));
        faults.forEach(line -> out.print("ERROR " + Text.printable(line) + "\n"));
        int width = stops.keySet().stream()
                .mapToInt(node -> node.shortName().length())
                .reduce("Switch".length(), Math::max);
        String row = "%3s  %-" + width + "s  %6s  %-12s  %s";
        out.print("\n" + String.format(Locale.ROOT, row, "Hop", "Switch", "Group", "Ports", "To") + "\n");
        stops.values()
                .forEach(stop -> out.print(Text.printable(String.format(
                                        Locale.ROOT,
                                        row,
                                        stop.hop,
                                        stop.node.shortName(),
                                        stop.group == null ? "static" : stop.group,
                                        stop.ports == null ? "unread" : GroupListing.ranges(stop.ports),
                                        peers(stop).isEmpty()
                                                ? ""
                                                : Text.some(peers(stop).stream()
                                                        .map(peer -> peer.node().shortName())
                                                        .distinct()
                                                        .toList())))
                                .stripTrailing()
                        + "\n"));
    }

    Json json() {
        return Json.report()
                .put("complete", isComplete())
                .put("from", fabric.json(from.id()))
                .put("to", fabric.json(to.id()))
                .put("lid", to.lid().value())
                .put("ways", loops || ways.bitLength() >= Long.SIZE ? null : ways.longValue())
                .put("faults", faults)
                .put("unproven", unread)
                .put("switches", stops.values().stream().map(this::json));
    }

    private Json json(Stop stop) {
        return Json.object()
                .put("hop", stop.hop)
                .put("switch", fabric.json(new PortId(stop.node.guid(), 0)))
                .put("group", stop.group)
                .put("ports", stop.ports)
                .put(
                        "cables",
                        peers(stop).stream()
                                .map(peer -> Json.object()
                                        .put(
                                                "from",
                                                fabric.json(requireNonNull(peer.peer())
                                                        .id()))
                                        .put("to", fabric.json(peer.id()))));
    }
}
