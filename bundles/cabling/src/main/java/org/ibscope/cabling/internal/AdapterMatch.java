package org.ibscope.cabling.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.ibscope.fabric.Node;
import org.ibscope.mad.smp.NodeInfo;
import org.jspecify.annotations.Nullable;

/** Pairs a host's adapters with those of a host that has more. What is left over is what it lacks. */
final class AdapterMatch {
    /** Where one of the model's adapters would be in the host. The leaf is null, and the port 0, if that cannot be told. */
    record Place(@Nullable Node leaf, int port) {}

    private final CabledHost host;
    private final boolean onSameLeaves;
    private final Map<CabledHost.Seat, CabledHost.Seat> pairs = new LinkedHashMap<>();
    private final List<CabledHost.Seat> lacking;

    /** @param onSameLeaves whether to pair them by their leaves, or else by their names */
    AdapterMatch(CabledHost host, CabledHost model, boolean onSameLeaves) {
        this.host = host;
        this.onSameLeaves = onSameLeaves;
        lacking = new ArrayList<>(model.seats());
        pair((own, other) ->
                own.rail().equals(other.rail()) && (!onSameLeaves || own.leaf().equals(other.leaf())));
        pair((own, other) -> onSameLeaves && own.leaf().equals(other.leaf()));
    }

    private void pair(BiPredicate<CabledHost.Seat, CabledHost.Seat> alike) {
        for (CabledHost.Seat own : host.seats()) {
            lacking.stream()
                    .filter(other -> !pairs.containsKey(own) && model(own) == model(other) && alike.test(own, other))
                    .findFirst()
                    .ifPresent(other -> {
                        pairs.put(own, other);
                        lacking.remove(other);
                    });
        }
    }

    private static long model(CabledHost.Seat seat) {
        return seat.adapter().node().info().get(NodeInfo.DEVICE_ID);
    }

    /** Whether each of the host's adapters has its like, and they are spread over as many leaves. */
    boolean isWhole() {
        return pairs.size() == host.seats().size()
                && pairs.values().stream().map(CabledHost.Seat::leaf).distinct().count()
                        == host.leaves().size();
    }

    /** The model's adapters that the host has no like of. */
    List<CabledHost.Seat> lacking() {
        return lacking;
    }

    /** A guess from each adapter that the host has: it is as many ports away from the model's as the lacking one is. */
    Stream<Place> guesses(CabledHost.Seat lacked) {
        return pairs.entrySet().stream().map(pair -> {
            CabledHost.Seat own = pair.getKey();
            CabledHost.Seat other = pair.getValue();
            Node leaf = onSameLeaves ? lacked.leaf() : other.leaf().equals(lacked.leaf()) ? own.leaf() : null;
            return new Place(
                    leaf,
                    leaf == null
                            ? 0
                            : lacked.port().number()
                                    + own.port().number()
                                    - other.port().number());
        });
    }
}
