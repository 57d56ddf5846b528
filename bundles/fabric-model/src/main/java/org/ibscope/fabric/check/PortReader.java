package org.ibscope.fabric.check;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.DirectedRoutes;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * A collector's reads, queued by port and asked again for as long as that brings answers. SMPs go by directed routes, and
 * other classes to the port's LID. Handlers run within {@link #finish}, and may ask more.
 */
public final class PortReader {
    /** How many passes in a row may bring nothing: on a fabric that loses packets, and on one that does not. */
    private static final int PATIENCE = 4, QUIET_PATIENCE = 2;
    /** How many questions try an optional attribute on a model. Where it has fewer nodes, some are asked again. */
    private static final int SAMPLE = 4;

    /** How many questions the engine holds at once. That keeps its windows full, and its books small. */
    private static final int QUEUED = 8192;

    private record Question<T>(Port port, Request<T> request, Consumer<Data<T>> then, IntPredicate refused) {}

    private final MadSession session;
    private final Fabric fabric;
    private final Consumer<Supplier<String>> progress;
    private final Map<Port, String> failures = new LinkedHashMap<>();
    private final List<Question<?>> waiting = new ArrayList<>();
    /** By attribute and model of device. */
    private final Map<List<?>, List<Question<?>>> optional = new LinkedHashMap<>();

    /** Optional attributes with the model that ignored them, or with the node that refused them. */
    private final Set<List<?>> lacking = new HashSet<>();

    private final Map<Port, Reach> reaches = new HashMap<>();
    private @Nullable Set<Integer> sharedLids;
    private boolean lossSeen;
    private long answers;

    /** A collector gets one from its context. */
    public PortReader(MadSession session, Fabric fabric, Consumer<Supplier<String>> progress) {
        this.session = session;
        this.fabric = fabric;
        this.progress = progress;
    }

    /** Queues a Get of an attribute that the device must have. */
    public <T> void ask(Port port, Layout<T> layout, int modifier, Consumer<Data<T>> then) {
        ask(port, layout.builder().build(), modifier, then);
    }

    /** The same for a Get whose data selects what is read. */
    public <T> void ask(Port port, Data<T> selector, int modifier, Consumer<Data<T>> then) {
        ask(port, selector, modifier, then, status -> false);
    }

    /**
     * The same for a Get that a device may refuse.
     *
     * @param refused is given the status of a refusal. If it returns true, the question is settled and no failure
     */
    public <T> void ask(Port port, Data<T> selector, int modifier, Consumer<Data<T>> then, IntPredicate refused) {
        Address address = address(port, selector.layout());
        if (address == null) {
            failures.put(
                    port,
                    selector.layout().madClass().equals(MadClass.SMP)
                            ? "no directed route leads there"
                            : "it has no LID of its own");
        } else {
            waiting.add(new Question<>(port, Request.get(address, selector, modifier), then, refused));
        }
    }

    /**
     * Queues a Get of an attribute that only some models have. A few nodes of each model are tried first, briefly. If none
     * answers, the others are not asked, and that is no failure. Nor is a port without an address, or a refusal.
     */
    public <T> void askIfSupported(Port port, Layout<T> layout, int modifier, Consumer<Data<T>> then) {
        askIfSupported(port, layout.builder().build(), modifier, then);
    }

    /** The same for a Get whose data selects what is read. */
    public <T> void askIfSupported(Port port, Data<T> selector, int modifier, Consumer<Data<T>> then) {
        Address address = address(port, selector.layout());

        if (address != null) {
            optional.computeIfAbsent(model(port.node(), selector.layout()), unused -> new ArrayList<>())
                    .add(new Question<>(
                            port, Request.get(address, selector, modifier).briefly(), then, status -> false));
        }
    }

    /**
     * After {@link #finish}, whether a node is known to lack what {@link #askIfSupported} asked for: it refused, or its whole
     * model was silent. If it gave no answer and this is false, it was not read.
     */
    public boolean lacks(Node node, Layout<?> layout) {
        return lacking.contains(model(node, layout)) || lacking.contains(List.of(layout, node.guid()));
    }

    private static List<?> model(Node node, Layout<?> layout) {
        return List.of(layout, node.info().get(NodeInfo.VENDOR_ID), node.info().get(NodeInfo.DEVICE_ID));
    }

    private @Nullable Address address(Port port, Layout<?> layout) {
        if (layout.madClass().equals(MadClass.SMP)) {
            Route route = DirectedRoutes.of(fabric).to(port);
            return route == null ? null : Address.of(route);
        }
        if (sharedLids == null) {
            sharedLids = new LidOwners(fabric).shared().keySet();
        }
        boolean isUsable = port.lid().isUnicast()
                && !sharedLids.contains(port.lid().value())
                && (port.node().isSwitch() || port.isActive());
        return isUsable ? Address.of(port.lid()) : null;
    }

    /**
     * Sends all that is queued, and returns a gap if a question stayed open.
     *
     * @param what such as "the temperature"
     */
    public List<Gap> finish(String what) {
        Map<Port, String> open = finish();
        return open.isEmpty()
                ? List.of()
                : List.of(new Gap(
                        open.keySet().stream().map(Port::id).sorted().toList(),
                        what + " could not be read (" + open.values().iterator().next() + ")",
                        "Run again with a longer --timeout. If that does not help, check whether the device has hung.",
                        fabric.complete() ? Gap.Cause.UNREAD : Gap.Cause.OTHER_FAULT));
    }

    /** Sends all that is queued. Returns each port that has left a question open so far, with the reason. */
    public Map<Port, String> finish() {
        Map<Question<?>, MadException> failed = new LinkedHashMap<>();
        for (int fruitless = 0;
                !waiting.isEmpty()
                        || !optional.isEmpty()
                        || (!failed.isEmpty() && goesOn(fruitless, failed.keySet())); ) {
            sampleOptional();
            Set<Question<?>> again = Set.copyOf(failed.keySet());
            List<Question<?>> questions =
                    Stream.concat(waiting.stream(), failed.keySet().stream()).toList();
            waiting.clear();
            failed = send(questions);
            for (Question<?> question : List.copyOf(failed.keySet())) {
                if (question.request.isBrief() && isRefusal(failed.get(question))) {
                    lacking.add(List.of(
                            question.request.layout(), question.port.node().guid()));
                    failed.remove(question);
                }
            }

            lossSeen |= !failed.keySet().containsAll(again);
            fruitless = failed.size() < questions.size() ? 0 : fruitless + 1;
        }
        failed.forEach(
                (question, failure) -> failures.putIfAbsent(question.port, String.valueOf(failure.getMessage())));
        return Collections.unmodifiableMap(failures);
    }

    /** A device that is busy may have the attribute all the same. */
    private static boolean isRefusal(@Nullable MadException failure) {
        return failure != null
                && failure.kind() == MadException.Kind.STATUS
                && (failure.status() & MadHeader.BUSY) == 0;
    }

    /** A silent model is tried again only if packets to another one were lost. */
    private void sampleOptional() {
        Map<List<?>, List<Question<?>>> silent = new LinkedHashMap<>(optional);
        optional.clear();
        boolean isLossy = false;
        for (int pass = 0; !silent.isEmpty() && (pass == 0 || (isLossy && pass < PATIENCE)); pass++) {
            Set<Question<?>> answered = new HashSet<>();
            Map<List<?>, List<Question<?>>> tries = new LinkedHashMap<>();
            silent.forEach((model, all) -> tries.put(
                    model,
                    sample(all).<Question<?>>map(each -> once(each, answered)).toList()));
            Map<Question<?>, MadException> failed =
                    send(tries.values().stream().flatMap(List::stream).toList());
            for (Map.Entry<List<?>, List<Question<?>>> model : tries.entrySet()) {
                List<@Nullable MadException> outcomes = new ArrayList<>();
                model.getValue().forEach(each -> outcomes.add(failed.get(each)));
                if (outcomes.stream()
                        .anyMatch(failure -> failure == null
                                || failure.kind() == MadException.Kind.NOT_SENT
                                || (failure.kind() == MadException.Kind.STATUS && !isRefusal(failure)))) {
                    isLossy |= outcomes.stream()
                            .anyMatch(failure -> failure != null && failure.kind() != MadException.Kind.STATUS);
                    requireNonNull(silent.remove(model.getKey())).stream()
                            .filter(each -> !answered.contains(each))
                            .forEach(waiting::add);
                }
            }
        }
        lacking.addAll(silent.keySet());
    }

    /** The same whatever order the scan met them in, so that a replay asks those that were recorded. */
    private static Stream<Question<?>> sample(List<Question<?>> model) {
        List<Question<?>> sorted = model.stream()
                .sorted(Comparator.comparing(each -> each.port.id()))
                .toList();
        return IntStream.range(0, SAMPLE).mapToObj(i -> sorted.get(i * sorted.size() / SAMPLE));
    }

    /** One try, whose answer is passed on only if it is the question's first. */
    private static <T> Question<T> once(Question<T> question, Set<Question<?>> answered) {
        Consumer<Data<T>> then = data -> {
            if (answered.add(question)) {
                question.then.accept(data);
            }
        };
        return new Question<>(question.port, question.request.tries(1), then, question.refused);
    }

    private Map<Question<?>, MadException> send(List<Question<?>> questions) {
        Map<Question<?>, MadException> failed = new LinkedHashMap<>();
        if (!questions.isEmpty()) {
            // Only directed routes need the batch that notices a lost cable.
            try (Batch batch = questions.get(0).request.address().route() != null
                    ? DirectedRoutes.batch(session)
                    : session.batch()) {
                Iterator<Question<?>> rest = questions.iterator();
                for (int i = 0; i < QUEUED && rest.hasNext(); i++) {
                    submit(batch, rest.next(), rest, failed);
                }
                batch.drain();
            }
        }
        return failed;
    }

    private <T> void submit(
            Batch batch, Question<T> question, Iterator<Question<?>> rest, Map<Question<?>, MadException> failed) {
        batch.submit(question.request, reply -> {
            if (rest.hasNext()) {
                submit(batch, rest.next(), rest, failed);
            }
            MadException failure = reply.failure();
            answers += failure == null ? 1 : 0;
            // A failure is progress too: waiting out dead nodes is not hanging.
            progress.accept(() -> "Reading " + question.request.layout() + ": " + Text.count(answers, "answer"));
            if (failure == null) {
                lossSeen |= reply.timeouts() > 0;
                question.then.accept(reply.data());
            } else if (failure.kind() != MadException.Kind.STATUS || !question.refused.test(failure.status())) {
                failed.put(question, failure);
            }
        });
    }

    private boolean goesOn(int fruitless, Set<Question<?>> failed) {
        if (fruitless == QUIET_PATIENCE && !lossSeen) {
            // A few questions are too few to show loss, so look for it before giving up.
            lossSeen = failed.stream()
                    .map(Question::port)
                    .distinct()
                    .limit(PATIENCE)
                    .anyMatch(port -> reach(port) == Reach.LOSSY);
        }
        return fruitless < (lossSeen ? PATIENCE : QUIET_PATIENCE);
    }

    /** How well packets get to a port. Only if that is clear does an open question say anything about the device. */
    public Reach reach(Port port) {
        return reaches.computeIfAbsent(port, unused -> {
            Route route = DirectedRoutes.of(fabric).to(port);
            progress.accept(() -> "Trying the way to " + port);
            return route == null || isUnplugged(route) ? Reach.NONE : Reach.of(session, Address.of(route));
        });
    }

    /** One question to the switch before it spares all the tries of a node that has left since the scan. */
    private boolean isUnplugged(Route route) {
        if (route.hops() == 0) {
            return false;
        }
        Reply<PortInfo> exit =
                session.call(Request.get(Address.of(route.parent()), PortInfo.LAYOUT, route.port(route.hops()))
                        .tries(1));
        return exit.ok() && exit.data().get(PortInfo.PHYSICAL_STATE) != PortInfo.LINK_UP;
    }
}
