package org.ibscope.drain;

import java.util.List;
import java.util.Map;
import org.ibscope.fabric.check.Setting;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A scheduler for {@code serve --drain NAME}. Register it as a service. It only reads and writes: the limits, the quiet time, the dry
 * run and the events are the caller's. Calls come one at a time, never on a sweep's thread. Each needs a deadline of its own, and
 * throws an IbException that names the cause if it fails. In each, {@code options} has those of {@link #options} that the user gave.
 */
@ConsumerType
public interface Drainer {
    /** Who keeps jobs off a host. */
    enum State {
        IN_SERVICE,
        /** It bears the mark that {@link #drain} left, and nobody has put a reason in its place. */
        OURS,
        /** Someone else has taken it out, before or after us. It is neither drained nor released. */
        OTHERS
    }

    /** The value of {@code --drain}, such as "slurm". */
    String name();

    /** The options that it adds to serve. Each is a flag or takes one value. */
    default List<Setting> options() {
        return List.of();
    }

    /** All hosts, by the scheduler's names. The caller matches them to the fabric's, whatever their letter case and domain. */
    Map<String, State> hosts(Map<String, String> options);

    /**
     * Keeps new jobs off a host, and leaves a mark that outlasts this process. Returns false, and changes nothing, if the host is no
     * longer {@link State#IN_SERVICE}.
     *
     * @param reason one printable line, with text from the fabric
     */
    boolean drain(String host, String reason, Map<String, String> options);

    /** Undoes {@link #drain}. Returns false, and changes nothing, if the host is no longer {@link State#OURS}. */
    boolean release(String host, Map<String, String> options);
}
