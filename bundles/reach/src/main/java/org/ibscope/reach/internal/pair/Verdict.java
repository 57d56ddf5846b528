package org.ibscope.reach.internal.pair;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.reach.internal.pair.Step.State;
import org.ibscope.reach.internal.pair.Step.Topic;

/** What was found for two ports. The steps end with the first that failed. */
record Verdict(String a, String b, List<Step> steps) {
    State rdma() {
        return worst(steps.stream().filter(step -> step.topic() != Topic.IPOIB).map(Step::state));
    }

    /** IPoIB needs all that RDMA needs. */
    State ipoib() {
        return worst(steps.stream().map(Step::state));
    }

    /** Whether they were seen to have a partition in which they may talk. */
    boolean sharePartition() {
        return steps.stream().anyMatch(step -> step.topic() == Topic.PARTITION && step.state() == State.OK);
    }

    /** The step that failed, or else the first that is not known. */
    Optional<Step> obstacle() {
        return steps.stream()
                .filter(step -> step.isObstacle() && step.state() == ipoib())
                .findFirst();
    }

    static State worst(Stream<State> states) {
        return states.max(Comparator.naturalOrder()).orElse(State.OK);
    }
}
