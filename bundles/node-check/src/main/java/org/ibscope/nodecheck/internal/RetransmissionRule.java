package org.ibscope.nodecheck.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.mad.transport.DriverFacts;

/**
 * Whether jobs lose packets at a port, by the adapter's hw_counters. A dead peer or a bad uplink makes these grow on every
 * host of a job, so they are a fault only beyond a limit that the user gave.
 */
final class RetransmissionRule {
    static final String ID = "retransmissions";

    /** More than the connections of one failed job count. */
    private static final long MANY = 1000;

    private static final String ADVICE =
            "The cause may be anywhere on the path. Run ibscope explain for the host's last job.";

    private RetransmissionRule() {}

    static void judge(HostPort port, PortMemory memory, Map<String, Long> allowed, Verdict verdict) {
        Map<String, Long> values = port.facts().transportErrors();
        List<String> faults = new ArrayList<>();
        List<String> grown = new ArrayList<>();
        boolean areMany = false;
        for (String name : DriverFacts.TRANSPORT_ERRORS) {
            Long value = values.get(name);
            Long limit = allowed.get(name);
            if (value == null) {
                verdict.add(
                        ID,
                        port,
                        limit == null
                                ? Evidence.exempt("its driver does not count them")
                                : Evidence.missing("its driver has no " + name, ""));
                continue;
            }
            long before = memory.transportErrors.getOrDefault(name, value);
            long gain = value < before ? value : value - before;
            verdict.add(ID, port, Evidence.JUDGED);
            if (gain > (limit == null ? 0 : limit)) {
                (limit == null ? grown : faults).add(name + " +" + gain);
                areMany |= limit == null && gain > MANY;
            }
        }
        memory.transportErrors.putAll(values);
        if (!faults.isEmpty()) {
            verdict.fail(ID, port, port + " counts " + String.join(", ", faults), ADVICE);
        }
        if (areMany) {
            verdict.add(
                    ID,
                    port,
                    Evidence.missing(
                            "jobs lose packets, here or elsewhere on their paths: " + String.join(", ", grown),
                            ADVICE));
        } else if (!grown.isEmpty()) {
            verdict.note(port + " counts " + String.join(", ", grown));
        }
    }
}
