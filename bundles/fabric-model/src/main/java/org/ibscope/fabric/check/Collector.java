package org.ibscope.fabric.check;

import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.ibscope.mad.MadSession;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/** Reads more about a fabric, for checks to judge. Register it as a service. It writes nothing. */
@ConsumerType
public interface Collector {
    /** What it reads, for messages: "error counters". A snapshot's file keeps its data under this name, so it must not change. */
    String name();

    /** The ids of the checks that need it. It does not run if the user leaves them all out. With none it always runs. */
    default Set<String> serves() {
        return Set.of();
    }

    /** The names of the settings that it acts on. One that is given, and that no collector takes, is refused. */
    default Set<String> settings() {
        return Set.of();
    }

    /**
     * Adds what is in the files that its settings name. It runs once, before the scan, so the snapshot's fabric is empty.
     *
     * @throws InputException if a file cannot be used, which ends the run
     */
    default Snapshot prepare(Snapshot snapshot) {
        return snapshot;
    }

    /** Asks the live fabric. Returns the snapshot with its data added, and with a gap for whatever it could not read. */
    Snapshot collect(Snapshot snapshot, Context context);

    /**
     * Whether what it collected shows faults that a cable's coming or going since the scan would explain too. The fabric is
     * then scanned again, and read again if it has changed. A gap has that effect by itself.
     */
    default boolean doubtsScan(Snapshot snapshot) {
        return false;
    }

    /**
     * Fits what {@link #prepare} read to the fabric. It runs before each {@link #collect}, and after {@link #restore}.
     *
     * @throws InputException if they do not go together, which ends the run
     */
    default Snapshot load(Snapshot snapshot) {
        return snapshot;
    }

    /** What a snapshot's file is to keep of its data, if anything. Never a key. */
    default Optional<Json> save(Snapshot snapshot) {
        return Optional.empty();
    }

    /** Adds what {@link #save} kept, in this release or an earlier one. */
    default Snapshot restore(Snapshot snapshot, JsonInput saved) {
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
