package org.ibscope.adaptive.internal;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.AdaptiveRouting.OfSwitch;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.DirectedRoutes;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Reads the tables of many switches in one batch, by directed routes. Use it once. */
final class TableReader {
    /** A table is hundreds of questions, and is of little use unless all get through. */
    private static final int TRIES = 8;

    /** A switch's requests wait here, not in the engine, which takes only this many for a node anyway. */
    private static final int AT_ONCE = 2;

    private final Fabric fabric;
    private final Consumer<Supplier<String>> progress;
    private final LidOwners owners;
    private final BitSet used = new BitSet();
    private final BitSet wanted;
    private final boolean isWhole;
    private final SharedArrays shared = new SharedArrays();
    private final Map<Guid, OfSwitch> results = new TreeMap<>();
    private final Map<PortId, String> unanswered = new TreeMap<>();
    private long answers;

    /** @param lids null for all that are in use */
    TableReader(Fabric fabric, @Nullable Set<Integer> lids, Consumer<Supplier<String>> progress) {
        this.fabric = fabric;
        this.progress = progress;
        owners = new LidOwners(fabric);
        IntStream.rangeClosed(1, owners.highest())
                .filter(lid -> owners.owner(lid) != null)
                .forEach(used::set);
        isWhole = lids == null;
        wanted = lids == null ? used : new BitSet();
        if (lids != null) {
            lids.stream().filter(lid -> lid > 0 && lid <= Lid.MAX_UNICAST).forEach(wanted::set);
        }
    }

    /** Gives each switch that is on a table, or a problem. */
    AdaptiveRouting read(MadSession session, AdaptiveRouting states) {
        results.putAll(states.switches());
        try (Batch batch = DirectedRoutes.batch(session)) {
            states.switches().forEach((guid, state) -> {
                Node node = fabric.node(guid);
                if (node != null && state.state() == State.ON) {
                    new SwitchReading(batch, node, state).start();
                }
            });
            batch.drain();
        }
        return new AdaptiveRouting(Collections.unmodifiableMap(results));
    }

    /** For the switches that stopped answering. One that answers what is not understood leaves the run complete. */
    List<Gap> gaps() {
        return unanswered.values().stream()
                .limit(1)
                .map(cause -> new Gap(
                        List.copyOf(unanswered.keySet()),
                        "the adaptive routing tables could not be read (" + cause + ")",
                        "Run again with a longer --timeout. If that does not help, check whether the switch has hung."))
                .toList();
    }

    /** One switch's steps. Each begins when all answers of the one before have come. */
    private final class SwitchReading {
        private final Batch batch;
        private final Node node;
        private final OfSwitch state;
        private final @Nullable Route route;
        private boolean hasEnded;

        SwitchReading(Batch batch, Node node, OfSwitch state) {
            this.batch = batch;
            this.node = node;
            this.state = state;
            route = DirectedRoutes.of(fabric).to(node.endPorts().get(0));
        }

        void start() {
            Data<SwitchInfo> switchInfo = node.switchInfo();
            if (route == null || switchInfo == null) {
                fail("the scan did not get its SwitchInfo");
                return;
            }
            int top = Math.min(
                    switchInfo.getInt(SwitchInfo.LINEAR_FDB_TOP), Math.max(used.length(), wanted.length()) - 1);
            batch.submit(request(PlftInfo.LAYOUT, 0), reply -> {
                MadException failure = reply.failure();
                if (failure != null && !lacksAttribute(failure)) {
                    fail(failure);
                } else if (failure == null && reply.data().get(PlftInfo.ACTIVE_MODE) != 0) {
                    fail("it has private forwarding tables, which ibscope cannot read");
                } else {
                    ask(ArInfo.LAYOUT, 0, info -> readLids(new TableDraft(info, Math.max(0, top), shared)));
                }
            });
        }

        private void readLids(TableDraft draft) {
            SelfTest test = new SelfTest(node, owners, draft);
            BitSet lids = test.lidsToRead(used);
            lids.or(wanted);
            askAll(ArLft.LAYOUT, blocks(lids.get(0, draft.top() + 1), test), draft::add, () -> {
                Runnable next = () -> {
                    if (passes(test.ofKnownLids().or(() -> draft.groupProblem(wanted)))) {
                        readGroups(draft, test);
                    }
                };
                test.ordinaryBlock(used)
                        .ifPresentOrElse(
                                block -> ask(LinearForwardingTable.LAYOUT, block, ordinary -> {
                                    if (passes(test.against(block, ordinary, used))) {
                                        next.run();
                                    }
                                }),
                                next);
            });
        }

        private BitSet blocks(BitSet lids, SelfTest test) {
            BitSet blocks = test.lftBlocks();
            lids.stream().forEach(lid -> blocks.set(lid / ArLft.LIDS));
            return blocks;
        }

        private void readGroups(TableDraft draft, SelfTest test) {
            BitSet groups = draft.groupsOf(wanted);
            BitSet blocks = draft.groupBlocks(groups);
            if (!groups.isEmpty()) {
                blocks.set(0, 2);
            }
            askAll(
                    ArGroupTable.LAYOUT,
                    blocks,
                    draft::addGroups,
                    () -> askAll(ArGroupTable.LAYOUT, test.moreGroupBlocks(blocks), draft::addGroups, () -> {
                        AdaptiveTable table = draft.table(wanted, groups, isWhole);
                        if (passes(test.ofGroups(table, wanted, isWhole))) {
                            end(table, "");
                        }
                    }));
        }

        private boolean passes(Optional<String> problem) {
            problem.ifPresent(what -> fail("its tables were not understood: " + what));
            return problem.isEmpty();
        }

        private <T> void askAll(Layout<T> layout, BitSet blocks, BiConsumer<Integer, Data<T>> each, Runnable then) {
            if (blocks.isEmpty()) {
                then.run();
                return;
            }
            var run = new Object() {
                int next = blocks.nextSetBit(0);
                int open = blocks.cardinality();

                void askNext() {
                    int block = next;
                    if (block >= 0) {
                        next = blocks.nextSetBit(block + 1);
                        ask(layout, block, data -> {
                            askNext();
                            each.accept(block, data);
                            if (--open == 0) {
                                then.run();
                            }
                        });
                    }
                }
            };
            for (int i = 0; i < AT_ONCE; i++) {
                run.askNext();
            }
        }

        private <T> void ask(Layout<T> layout, int modifier, Consumer<Data<T>> then) {
            batch.submit(request(layout, modifier), reply -> {
                answers++;
                progress.accept(() -> "Reading adaptive routing tables: " + Text.count(answers, "block"));
                MadException failure = reply.failure();
                if (hasEnded) {
                    return;
                }
                if (failure == null) {
                    then.accept(reply.data());
                } else {
                    fail(failure);
                }
            });
        }

        private <T> Request<T> request(Layout<T> layout, int modifier) {
            return Request.get(Address.of(requireNonNull(route)), layout, modifier)
                    .tries(TRIES);
        }

        private void fail(MadException failure) {
            String cause = String.valueOf(failure.getMessage());
            if (failure.kind() != MadException.Kind.STATUS || (failure.status() & MadHeader.BUSY) != 0) {
                unanswered.put(new PortId(node.guid(), 0), cause);
            }
            fail("its tables could not be read (" + cause + ")");
        }

        private void fail(String problem) {
            end(null, problem);
        }

        private void end(@Nullable AdaptiveTable table, String problem) {
            hasEnded = true;
            results.put(node.guid(), new OfSwitch(state.state(), state.serviceLevels(), table, problem));
        }
    }

    private static boolean lacksAttribute(MadException failure) {
        return failure.kind() == MadException.Kind.STATUS && failure.status() == MadHeader.BAD_ATTRIBUTE;
    }
}
