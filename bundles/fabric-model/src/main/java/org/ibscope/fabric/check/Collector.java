package org.ibscope.fabric.check;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.ibscope.fabric.Fabric;
import org.ibscope.mad.MadSession;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Numbers;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Reads more about a fabric, for checks to judge. Register it as a service. It writes nothing. If checks name it in {@link
 * Check#needs}, it runs when one of them does; otherwise it always runs.
 */
@ConsumerType
public interface Collector {
    /** {@code --window}. A collector that has it among its options is called again when that time has passed. */
    Setting WINDOW = Setting.value(
                    "window", "SECONDS", "Read the counters twice, this many seconds apart, to see which ones grow.")
            .forLiveRun()
            .validatedBy(seconds -> Numbers.parseSeconds("--window", seconds));

    /** What it reads, for messages: "error counters". A snapshot's file keeps its data under this name, so it must not change. */
    String name();

    /** The names of the collectors whose data it reads. Those of them that run at all have ended before it begins. */
    default Set<String> after() {
        return Set.of();
    }

    /** What it measures. A collector that names any runs for diff and serve too, whichever checks are chosen. */
    default List<Quantity> quantities() {
        return List.of();
    }

    /** Its own options. */
    default List<Setting> options() {
        return List.of();
    }

    /** How often serve runs it besides after each scan: zero for each sweep, and empty for never. */
    default Optional<Duration> interval() {
        return Optional.empty();
    }

    /**
     * Whether serve must run it again now, since what it read {@link #after} has changed.
     *
     * @param reading what it added the last time
     * @param latest has the latest readings of the collectors before it
     */
    default boolean isOutdated(Snapshot reading, Snapshot latest) {
        return false;
    }

    /**
     * Whether serve runs it beside the sweeps, so that none waits for it. Its latest reading may then be of an earlier scan
     * than the fabric that checks see.
     */
    default boolean runsInBackground() {
        return false;
    }

    /** Whether it sends SMPs. If so it does not run with --source sa, and the checks that need it are skipped. */
    default boolean sendsSmps() {
        return true;
    }

    /** Whether {@link #collect} needs nothing that another collector reads. If so, it runs beside the others; if not, when those have ended. */
    default boolean isIndependent() {
        return false;
    }

    /** What a single run makes of the reading that serve holds, for --max-age. The snapshot has only what {@link #collect} added. */
    default Snapshot recall(Snapshot reading) {
        return reading;
    }

    /**
     * How long it may go without showing {@link Context#progress}, as a {@link PortReader} does at each answer; in all it may
     * take twenty times that. After that it is interrupted, and the run is incomplete.
     */
    default Duration deadline() {
        return Duration.ofSeconds(30);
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

    /** The second reading of a {@link #WINDOW}. The snapshot has what {@link #collect} added. All collectors share one wait. */
    default Snapshot collectAgain(Snapshot snapshot, Context context) {
        return snapshot;
    }

    /**
     * For a collector with a {@link #WINDOW}: the snapshot as if what it counts had been cleared at an earlier reading. A
     * repaired cable is judged by this, so that the old cable's errors do not count.
     *
     * @param start has what {@link #collect} or {@link #restore} added then
     */
    default Snapshot countFrom(Snapshot snapshot, Snapshot start) {
        return snapshot;
    }

    /**
     * Whether what it collected shows faults that a cable's coming or going since the scan would explain too. The fabric is
     * then scanned again, and read again if it has changed. A gap has that effect by itself.
     */
    default boolean doubtsScan(Snapshot snapshot) {
        return false;
    }

    /**
     * Fits what {@link #prepare} read to the fabric. It runs before each {@link #collect}.
     *
     * @throws InputException if they do not go together, which ends the run
     */
    default Snapshot load(Snapshot snapshot) {
        return snapshot;
    }

    /** The same for a saved fabric, of which nothing more will be read. It runs after {@link #restore}. */
    default Snapshot loadSaved(Snapshot snapshot) {
        return load(snapshot);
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

        /**
         * In serve, what this collector added the last time, with the fabric that it read then; at first that is nothing. Empty
         * in a single run.
         */
        default Optional<Snapshot> previous() {
            return Optional.empty();
        }

        /** Keeps one object, such as a reader with its session, for this collector's next call in this run, or in serve until the next scan. */
        default void keep(Object state) {}

        /** What it last gave to {@link #keep}, if that is of this type. */
        default <T> Optional<T> kept(Class<T> type) {
            return Optional.empty();
        }

        /** Starts a set of reads that copes with lost packets and with devices that lack an attribute. */
        default PortReader reader(Fabric fabric) {
            return new PortReader(session(), fabric, this::progress);
        }
    }
}
