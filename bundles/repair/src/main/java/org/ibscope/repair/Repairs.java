package org.ibscope.repair;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.SessionOptions;
import org.osgi.annotation.versioning.ProviderType;

/**
 * isolate and restore for a caller with no person behind it: the same safeguards, record and trial. It never forces, never takes a
 * host's cable, does nothing on an incomplete scan, and leaves other users' records alone. Failures are IbExceptions.
 */
@ProviderType
public interface Repairs {
    /**
     * Who asks, and in which subnet.
     *
     * @param options unless they allow writes, {@link #isolate} only tells whether it would be done
     * @param user for the record
     */
    record Caller(SessionOptions options, NodeNames names, String user, Consumer<String> note) {}

    enum State {
        ISOLATED,
        /** An isolate or a restore is working on it, or was killed not long ago. */
        BUSY,
        ON_TRIAL,
        TRIAL_FAILED
    }

    /**
     * The record of a cable.
     *
     * @param ends with planes merged. The first is the one that was disabled
     * @param user who isolated it
     * @param since when it was isolated, or when its trial began
     */
    record Cable(List<Event.Place> ends, String user, State state, Instant since) {
        public PortId port() {
            return ends.get(0).id();
        }
    }

    /** {@code account} has sentences for people: what was done, or why nothing was. */
    record Result(Kind kind, String account) {
        public enum Kind {
            DONE,
            /** It was disabled already, or its record is not the caller's. */
            NOT_NEEDED,
            REFUSED,
            /** It failed its trial, and is isolated again. */
            STILL_BAD
        }
    }

    /** The records in a subnet's folder of state. */
    List<Cable> recorded(Path folder);

    /** Scans, and isolates the cable in a port if that is safe. {@code beforeWrite} may throw, and then nothing is changed. */
    Result isolate(Caller caller, PortId port, String reason, Runnable beforeWrite);

    /** The serial numbers that are now at an isolated cable's ends, if they are another cable's and no module is missing. It does not scan. */
    Optional<String> replacement(Caller caller, Fabric scanned, PortId port);

    /** Scans, enables a cable that the caller isolated, and watches the first part of its trial. {@code beforeWrite} is as for isolate. */
    Result restore(Caller caller, PortId port, Duration soak, Runnable beforeWrite);
}
