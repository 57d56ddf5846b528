package org.ibscope.phy.internal.checks;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.phy.internal.registers.PcieLink;
import org.ibscope.util.Text;

/** The PCIe links of one adapter, and what they show by themselves. */
record PcieLinks(Node node, List<PcieLink> links) {
    /**
     * Whether a link has fewer lanes than it could. A socket-direct or multi-host card shares its lanes out among its links, so
     * those are narrow only if they neither match each other nor add up.
     */
    boolean isNarrow(PcieLink link) {

        boolean isShared = links.size() > 1 && (link.width() == widest() || lanes() == link.bestWidth());
        return link.width() < link.bestWidth() && !isShared;
    }

    /** Older firmware gives 0 for the slot's speed. The slot may then be the limit, but none is as slow as Gen1. */
    static boolean isSlow(PcieLink link) {
        return link.generation()
                < Math.min(link.bestGeneration(), link.slotGeneration() == 0 ? 2 : link.slotGeneration());
    }

    /** The lanes that are meant for one of several links. 0 for a card's only link, whose slot no register tells. */
    int share(PcieLink link) {
        return links.size() == 1 ? 0 : isNarrow(link) ? widest() : link.width();
    }

    private int widest() {
        return links.stream().mapToInt(PcieLink::width).max().orElse(0);
    }

    int lanes() {
        return links.stream().mapToInt(PcieLink::width).sum();
    }

    boolean isNarrow() {
        return links.stream().anyMatch(this::isNarrow);
    }

    boolean isSlow() {
        return links.stream().anyMatch(PcieLinks::isSlow);
    }

    /** The link to speak of, if any is below what it could be. An older slot matters only if it cannot carry the port's traffic. */
    Optional<PcieLink> heldBack() {
        return links.stream()
                .filter(link -> isNarrow(link) || isSlow(link))
                .findFirst()
                .or(() -> links.stream()
                        .filter(link -> link.generation() < link.bestGeneration() && isBottleneck())
                        .findFirst());
    }

    boolean isBottleneck() {
        double carried =
                links.stream().mapToDouble(link -> link.now().bytesPerSecond()).sum();
        return node.ports().stream()
                .filter(Port::hasLink)
                .flatMap(port -> Stream.ofNullable(port.rate()))
                .anyMatch(rate -> rate.dataBytesPerSecond().orElse(0) > carried);
    }

    String problem() {
        PcieLink link = heldBack().orElseThrow();
        return (links.size() == 1 ? "its PCIe link runs at " : "its PCIe links run at ") + this
                + ", but the adapter can do "
                + link.best()
                + (isBottleneck() ? "; that is slower than its InfiniBand link" : "");
    }

    @Override
    public String toString() {
        return Text.all(links);
    }
}
