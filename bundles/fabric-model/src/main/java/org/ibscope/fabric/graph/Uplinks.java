package org.ibscope.fabric.graph;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.LinkRate;

/** A switch's cables to the tier above. In a mesh, where all switches are leaves, its cables to other switches. */
public record Uplinks(List<Link> cables) {
    /** {@code tiers} may be those of the fabric before some cables were taken out. */
    public static Uplinks of(Node theSwitch, ToIntFunction<Node> tiers) {
        List<Port> trunks = theSwitch.ports().stream()
                .filter(port -> port.peer() != null
                        && far(port).isSwitch()
                        && !far(port).equals(theSwitch))
                .toList();
        int tier = tiers.applyAsInt(theSwitch);
        List<Port> up = trunks.stream()
                .filter(port -> tiers.applyAsInt(far(port)) > tier)
                .toList();
        return new Uplinks((up.isEmpty() && tier == 0 ? trunks : up)
                .stream().map(port -> requireNonNull(Link.of(port))).toList());
    }

    private static Node far(Port port) {
        return requireNonNull(port.peer()).node();
    }

    public Uplinks without(Predicate<Link> isOut) {
        return new Uplinks(cables.stream().filter(isOut.negate()).toList());
    }

    public int count() {
        return cables.size();
    }

    /** In bytes a second, one way. */
    public double capacity() {
        return cables.stream().mapToDouble(Uplinks::capacity).sum();
    }

    /** The same of one cable; 0 if its rate is not known. */
    public static double capacity(Link cable) {
        LinkRate rate = cable.rate();
        return rate == null ? 0 : rate.dataBytesPerSecond().orElse(0);
    }
}
