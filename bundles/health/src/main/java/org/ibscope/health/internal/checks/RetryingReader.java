package org.ibscope.health.internal.checks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.ibscope.fabric.DirectedRoutes;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.health.Reach;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;

/** Many reads by directed routes, asked again for as long as that brings answers. */
final class RetryingReader {
    /** How many passes in a row may bring nothing: on a fabric that loses packets, and on one that does not. */
    private static final int PATIENCE = 4, QUIET_PATIENCE = 2;

    private final MadSession session;
    private final DirectedRoutes routes;
    private final Map<Port, String> failures = new LinkedHashMap<>();
    private final List<Question<?>> waiting = new ArrayList<>();
    private final Map<Port, Reach> reaches = new HashMap<>();
    private boolean lossSeen;

    private record Question<T>(Port port, Request<T> request, Consumer<Data<T>> then) {}

    RetryingReader(MadSession session, Fabric fabric) {
        this.session = session;
        routes = DirectedRoutes.of(fabric);
    }

    /** Queues a question about a port. {@code then} may ask more. */
    <T> void ask(Port port, Layout<T> layout, int modifier, Consumer<Data<T>> then) {
        Route route = routes.to(port);
        if (route == null) {
            failures.put(port, "no directed route leads there");
        } else {
            waiting.add(new Question<>(port, Request.get(Address.of(route), layout, modifier), then));
        }
    }

    /** Returns why each port that left a question open did so. */
    Map<Port, String> run() {
        Map<Question<?>, MadException> failed = new LinkedHashMap<>();
        for (int fruitless = 0; !waiting.isEmpty() || (!failed.isEmpty() && goesOn(fruitless, failed.keySet())); ) {
            Set<Question<?>> again = Set.copyOf(failed.keySet());
            waiting.addAll(failed.keySet());
            failed.clear();
            List<Question<?>> questions = List.copyOf(waiting);
            waiting.clear();
            try (Batch batch = DirectedRoutes.batch(session)) {
                questions.forEach(question -> submit(batch, question, failed));
                batch.drain();
            }
            lossSeen |= !failed.keySet().containsAll(again);
            fruitless = failed.size() < questions.size() ? 0 : fruitless + 1;
        }
        failed.forEach(
                (question, failure) -> failures.putIfAbsent(question.port, String.valueOf(failure.getMessage())));
        return failures;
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

    /** Only where this is clear does an open question say anything about the agent that was asked. */
    Reach reach(Port port) {
        return reaches.computeIfAbsent(port, unused -> {
            Route route = routes.to(port);
            return route == null ? Reach.NONE : Reach.of(session, Address.of(route));
        });
    }

    private <T> void submit(Batch batch, Question<T> question, Map<Question<?>, MadException> failed) {
        batch.submit(question.request, reply -> {
            MadException failure = reply.failure();
            if (failure == null) {
                lossSeen |= reply.timeouts() > 0;
                question.then.accept(reply.data());
            } else {
                failed.put(question, failure);
            }
        });
    }
}
