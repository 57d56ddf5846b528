package org.ibscope.fabric.check;

import java.util.function.Supplier;
import org.ibscope.mad.MadSession;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/** Reads more about a scanned fabric, for checks to judge. Register it as a service. It writes nothing. */
@ConsumerType
public interface Collector {
    /** What it reads, for messages: "error counters". */
    String name();

    /** Returns the snapshot with its data added, and with a gap for whatever it could not read. */
    Snapshot collect(Snapshot snapshot, Context context);

    /**
     * Adds what is in the files that the snapshot's settings name. It runs before {@link #collect}, and on a saved fabric too.
     *
     * @throws InputException if a file cannot be used, which ends the run
     */
    default Snapshot load(Snapshot snapshot) {
        return snapshot;
    }

    /** What a collector may use while it runs. */
    @ProviderType
    interface Context {
        MadSession session();

        /** Tells the user something that is no fault of the fabric. */
        void note(String message);

        /** Shows how far it is. Cheap to call often. */
        void progress(Supplier<String> status);
    }
}
