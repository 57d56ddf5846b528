package org.ibscope.health.internal.counters;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.fabric.Port;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadException;
import org.ibscope.mad.Request;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.mad.pm.PmCapability;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.pm.PortCountersExtended;
import org.jspecify.annotations.Nullable;

/** ibqueryerrors' reading of the fabric. All nodes are asked at once, and each answer leads to the next question. */
final class ErrorSweep {
    /** What to read besides, or in place of, the error counters. */
    record Scope(boolean withTraffic, boolean trafficOnly, boolean details) {}

    private final Batch batch;
    private final ErrorRules rules;
    private final Scope scope;
    private final Function<Port, Address> addressOf;
    private final Runnable onAnswer;

    ErrorSweep(Batch batch, ErrorRules rules, Scope scope, Function<Port, Address> addressOf, Runnable onAnswer) {
        this.batch = batch;
        this.rules = rules;
        this.scope = scope;
        this.addressOf = addressOf;
        this.onAnswer = onAnswer;
    }

    /** Starts on a node. {@code obstacle} says why a port cannot be asked, or is empty. */
    void start(NodeErrors node, Function<Port, Optional<String>> obstacle) {
        node.ports.forEach(port -> obstacle.apply(port).ifPresent(cause -> node.unread.put(port, cause)));
        List<Port> ports = node.ports.stream()
                .filter(port -> !node.unread.containsKey(port))
                .toList();
        if (ports.isEmpty()) {
            return;
        }
        ask(
                node,
                Request.get(addressOf.apply(ports.get(0)), ClassPortInfo.LAYOUT, 0),
                cause -> ports.forEach(port -> node.unread.put(port, cause)),
                agent -> {
                    node.agent = agent;
                    Runnable eachPort = () -> ports.forEach(port -> new PortRead(
                                    node,
                                    agent,
                                    port,
                                    port.number(),
                                    cause -> node.unread.put(port, cause),
                                    counts -> {})
                            .start());
                    if (scope.trafficOnly || !node.sums()) {
                        eachPort.run();
                        return;
                    }
                    // A sum with nothing to report saves asking about each port. One that cannot be read says nothing
                    // about them.
                    new PortRead(node, agent, ports.get(0), PortCounters.ALL_PORTS, cause -> eachPort.run(), counts -> {
                                if (counts.isEmpty()) {
                                    node.portsChecked = node.node.portCount();
                                } else {
                                    eachPort.run();
                                }
                            })
                            .start();
                });
    }

    private <T> void ask(NodeErrors node, Request<T> request, Consumer<String> failed, Consumer<Data<T>> then) {
        batch.submit(request, reply -> {
            onAnswer.run();
            MadException failure = reply.failure();
            if (failure == null) {
                then.accept(reply.data());
            } else {
                node.failedQueries++;
                failed.accept(String.valueOf(failure.getMessage()));
            }
        });
    }

    /** The questions about one port, or about the sum of all. */
    private final class PortRead {
        private final NodeErrors node;
        private final Data<ClassPortInfo> agent;
        private final Address address;
        private final int number;
        private final Consumer<String> failed;
        private final Consumer<List<Count>> done;
        private final List<Count> counts = new ArrayList<>();
        private @Nullable Data<PortCounters> narrow;
        private @Nullable Data<PortCountersExtended> wide;

        PortRead(
                NodeErrors node,
                Data<ClassPortInfo> agent,
                Port port,
                int number,
                Consumer<String> failed,
                Consumer<List<Count>> done) {
            this.node = node;
            this.agent = agent;
            this.address = addressOf.apply(port);
            this.number = number;
            this.failed = failed;
            this.done = done;
        }

        void start() {
            if (scope.trafficOnly) {
                traffic();
            } else {
                load(Counter.SYMBOL_ERRORS, () -> errors(ErrorRules.JUDGED.iterator()));
            }
        }

        /** Reads the attribute in which the agent keeps a counter best, unless that has been read. */
        private void load(Counter counter, Runnable then) {
            if (counter.isWideIn(agent) ? wide != null : narrow != null) {
                then.run();
            } else if (counter.isWideIn(agent)) {
                ask(node, CounterGroup.EXTENDED.read(address, number), failed, data -> {
                    wide = data;
                    then.run();
                });
            } else {
                ask(node, CounterGroup.BASIC.read(address, number), failed, data -> {
                    narrow = data;
                    then.run();
                });
            }
        }

        private Count count(Counter counter) {
            return counter.isWideIn(agent)
                    ? Count.of(requireNonNull(wide), counter.wide(), true)
                    : Count.of(requireNonNull(narrow), counter.narrow(), counter.isTraffic());
        }

        private void errors(Iterator<Counter> left) {
            while (left.hasNext()) {
                Counter counter = left.next();
                if (counter.isKeptBy(agent)
                        && rules.reports(counter, count(counter).value())) {
                    counts.add(count(counter));
                    if (scope.details && (counter == Counter.RCV_ERRORS || counter == Counter.XMIT_DISCARDS)) {
                        CounterGroup<?> group = counter == Counter.RCV_ERRORS
                                ? CounterGroup.RCV_ERROR_DETAILS
                                : CounterGroup.XMIT_DISCARD_DETAILS;
                        details(group, () -> errors(left));
                        return;
                    }
                }
            }
            if (scope.withTraffic && !counts.isEmpty()) {
                traffic();
            } else {
                finish();
            }
        }

        /** These groups are optional, so the port counts as read without them. */
        private <T> void details(CounterGroup<T> group, Runnable then) {
            ask(node, group.read(address, number), cause -> then.run(), data -> {
                group.counters(-1).stream()
                        .filter(field -> data.get(field) != 0)
                        .forEach(field -> counts.add(Count.of(data, field, false)));
                then.run();
            });
        }

        private void traffic() {
            load(Counter.XMIT_DATA, () -> {
                Stream<Count> casts = PmCapability.EXTENDED_CASTS.in(agent)
                        ? PortCountersExtended.CASTS.stream().map(field -> Count.of(requireNonNull(wide), field, true))
                        : Stream.empty();
                Stream.concat(
                                Arrays.stream(Counter.values())
                                        .filter(Counter::isTraffic)
                                        .map(this::count),
                                casts)
                        .filter(count -> scope.trafficOnly || count.value() != 0)
                        .forEach(counts::add);
                finish();
            });
        }

        private void finish() {
            if (!counts.isEmpty()) {
                node.counts.put(number, counts);
            }
            done.accept(counts);
        }
    }
}
