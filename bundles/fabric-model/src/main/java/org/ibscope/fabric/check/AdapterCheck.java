package org.ibscope.fabric.check;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Port;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.transport.PcieState;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Adds to node-check what a {@link Check} of cables or hosts cannot: a rule that differs on a host, or facts about its
 * hardware. Register it as a service. It writes nothing.
 */
@ConsumerType
public interface AdapterCheck {
    /**
     * What it found at one port.
     *
     * @param findings by the ids of their checks
     * @param gaps what should have been read and was not
     * @param hostPorts how many Active ports the whole host should have, or 0
     * @param evidence what each check had to go by. One that is left out has judged the port
     */
    record Result(
            Map<String, List<Finding>> findings,
            List<Gap> gaps,
            int hostPorts,
            Map<String, Evidence> evidence,
            Hardware hardware) {
        public Result(Map<String, List<Finding>> findings, List<Gap> gaps, int hostPorts) {
            this(findings, gaps, hostPorts, Map.of(), Hardware.UNKNOWN);
        }

        public Result(Map<String, List<Finding>> findings, List<Gap> gaps) {
            this(findings, gaps, 0);
        }

        /** That of checks which judged nothing, all for one reason. */
        public static Result unjudged(Set<String> ids, Evidence why) {
            return new Result(
                    Map.of(),
                    List.of(),
                    0,
                    ids.stream().collect(Collectors.toMap(id -> id, id -> why)),
                    Hardware.UNKNOWN);
        }
    }

    /**
     * What node-check judges itself, since that takes a comparison of the host's adapters.
     *
     * @param cableSpeed the highest that the cable is made for, or null if that is not known
     */
    record Hardware(List<PcieState> pcie, @Nullable LinkSpeed cableSpeed) {
        public static final Hardware UNKNOWN = new Hardware(List.of(), null);
    }

    /**
     * The port's cable. A snapshot has it if the other end answered.
     *
     * @param fabric both ends, and no other port of the switch. Its origin is this host's port
     * @param farEndAnswers false if partitions keep general MADs from the other end
     */
    record OwnCable(Fabric fabric, boolean farEndAnswers) {
        public Port farEnd() {
            return requireNonNull(requireNonNull(fabric.origin()).peer());
        }
    }

    /** The ids of its checks, for {@code --skip}. */
    Set<String> ids();

    /** The options that it adds to node-check. */
    default List<Setting> options() {
        return List.of();
    }

    /** The limits that {@code --threshold} may change. */
    default List<Threshold> thresholds() {
        return List.of();
    }

    /** As {@link Collector#prepare}. It runs once. */
    default Snapshot prepare(Snapshot snapshot) {
        return snapshot;
    }

    /**
     * Judges one Active port. It is called for all ports at once, each on a thread of its own.
     *
     * @param snapshot its fabric is that adapter alone, and the port is the fabric's origin. See also {@link OwnCable}
     */
    Result check(Snapshot snapshot, Collector.Context context);

    /** Whether the session's port, which is down, is known to have a cable or a transceiver plugged in. */
    default boolean holdsModule(MadSession session) {
        return false;
    }
}
