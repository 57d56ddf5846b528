package org.ibscope.routing.internal.tables;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.DirectedRoutes;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.mad.smp.MulticastForwardingTable;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Reads the tables of many switches at once. They fill as the batch drains. */
public final class TableReader {
    /** A table is hundreds of questions, and is of little use unless all get through. */
    private static final int TRIES = 8;

    /** A switch's requests wait here, not in the engine, which takes only this many for a node anyway. */
    private static final int AT_ONCE = 2;

    private final Batch batch;
    private final Consumer<Supplier<String>> progress;
    private long asked;
    private long read;

    public TableReader(Batch batch, Consumer<Supplier<String>> progress) {
        this.batch = batch;
        this.progress = progress;
    }

    /** Reads both tables of every switch, by directed routes. */
    public static Tables all(MadSession session, Fabric fabric, Consumer<Supplier<String>> progress) {
        return all(session, fabric, node -> null, progress);
    }

    /** The same, but a switch whose adaptive table has all its static ports is not asked for them again. */
    public static Tables all(
            MadSession session,
            Fabric fabric,
            Function<Node, @Nullable AdaptiveTable> adaptive,
            Consumer<Supplier<String>> progress) {
        DirectedRoutes routes = DirectedRoutes.of(fabric);
        Map<Guid, UnicastTable> unicast = new HashMap<>();
        Map<Guid, MulticastTable> multicast = new HashMap<>();
        Map<PortId, String> unread = new TreeMap<>();
        try (Batch batch = DirectedRoutes.batch(session)) {
            TableReader reader = new TableReader(batch, progress);
            for (Node node : fabric.nodes(NodeType.SWITCH)) {
                Consumer<String> failed = cause -> unread.putIfAbsent(new PortId(node.guid(), 0), cause);
                Route route = routes.to(requireNonNull(node.port(0)));
                Data<SwitchInfo> info = node.switchInfo();
                if (route == null || info == null) {
                    failed.accept("the scan did not get its SwitchInfo");
                    continue;
                }
                unicast.put(
                        node.guid(),
                        Optional.ofNullable(adaptive.apply(node))
                                .flatMap(table -> UnicastTable.staticPortsOf(table, top(info)))
                                .orElseGet(() -> reader.unicast(Address.of(route), 0, top(info), failed)));
                multicast.put(
                        node.guid(),
                        reader.multicast(
                                Address.of(route),
                                node.portCount(),
                                MftRecord.FIRST_MLID,
                                MulticastTable.top(info, false),
                                failed));
            }
            batch.drain();
        }
        return new Tables(
                unicast,
                multicast,
                unread.values().stream()
                        .limit(1)
                        .map(cause -> new Gap(
                                List.copyOf(unread.keySet()),
                                (unread.size() > 1 ? "their" : "its") + " forwarding tables could not be read in full ("
                                        + cause + ")",
                                "Run again with a longer --timeout. If that does not help, reset the switch."))
                        .toList());
    }

    /** The highest unicast LID that a switch forwards. */
    public static int top(Data<SwitchInfo> info) {
        return Math.min(Lid.MAX_UNICAST, info.getInt(SwitchInfo.LINEAR_FDB_TOP));
    }

    /** Reads the entries from {@code first} to {@code last}. It gives up at the first block that fails. */
    public UnicastTable unicast(Address address, int first, int last, Consumer<String> failed) {
        int size = LinearForwardingTable.PORTS.length();
        UnicastTable table = new UnicastTable(last);
        new Blocks<>(
                        first / size,
                        first > last ? -1 : last / size,
                        block -> Request.get(address, LinearForwardingTable.LAYOUT, block),
                        (block, data) -> {
                            for (int lid = block * size; lid <= Math.min(last, block * size + size - 1); lid++) {
                                table.set(lid, (int) data.get(LinearForwardingTable.PORTS, lid % size));
                            }
                        },
                        (block, cause) -> {
                            table.doubt(block * size, last);
                            failed.accept(cause);
                        })
                .start();
        return table;
    }

    /** As {@link #unicast}, for multicast LIDs. */
    public MulticastTable multicast(Address address, int portCount, int first, int last, Consumer<String> failed) {
        int size = MulticastForwardingTable.PORT_MASKS.length();
        int positions = MulticastForwardingTable.positions(portCount);
        IntUnaryOperator firstMlid = index -> MftRecord.FIRST_MLID + index / positions * size;
        MulticastTable table = new MulticastTable();
        new Blocks<>(
                        (first - MftRecord.FIRST_MLID) / size * positions,
                        first > last ? -1 : ((last - MftRecord.FIRST_MLID) / size + 1) * positions - 1,
                        index -> Request.get(
                                address,
                                MulticastForwardingTable.LAYOUT,
                                MulticastForwardingTable.modifier(index / positions, index % positions)),
                        (index, data) -> {
                            for (int mlid = firstMlid.applyAsInt(index);
                                    mlid <= Math.min(last, firstMlid.applyAsInt(index) + size - 1);
                                    mlid++) {
                                long mask = data.get(MulticastForwardingTable.PORT_MASKS, mlid % size);
                                if (mask != 0) {
                                    table.add(mlid, index % positions, mask);
                                }
                            }
                        },
                        (index, cause) -> {
                            table.doubt(firstMlid.applyAsInt(index), last);
                            failed.accept(cause);
                        })
                .start();
        return table;
    }

    /** The numbered requests of one table. */
    private final class Blocks<T> {
        private final IntFunction<Request<T>> request;
        private final BiConsumer<Integer, Data<T>> onData;
        private final BiConsumer<Integer, String> onFailure;
        private int next;
        private int last;

        Blocks(
                int first,
                int last,
                IntFunction<Request<T>> request,
                BiConsumer<Integer, Data<T>> onData,
                BiConsumer<Integer, String> onFailure) {
            this.next = first;
            this.last = last;
            this.request = request;
            this.onData = onData;
            this.onFailure = onFailure;
        }

        void start() {
            asked += Math.max(0, last - next + 1);
            for (int i = 0; i < AT_ONCE; i++) {
                askNext();
            }
        }

        private void askNext() {
            if (next > last) {
                return;
            }
            int index = next++;
            batch.submit(request.apply(index).tries(TRIES), reply -> {
                MadException failure = reply.failure();
                if (failure == null) {
                    onData.accept(index, reply.data());
                    read++;
                    progress.accept(() -> "Reading tables: " + read + " of " + Text.count(asked, "block"));
                    askNext();
                } else if (index <= last) {
                    last = index - 1;
                    onFailure.accept(index, String.valueOf(failure.getMessage()));
                }
            });
        }
    }
}
