package org.ibscope.fabric.file;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.SnapshotReader;
import org.ibscope.util.InputException;
import org.ibscope.whiteboard.PluginFailure;
import org.ibscope.whiteboard.Whiteboard;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Opens a saved fabric with whichever reader knows its format: the registered ones first, then ibscope's own. */
@Component(
        service = FabricFiles.class,
        reference =
                @Reference(
                        name = "readers",
                        service = SnapshotReader.class,
                        cardinality = ReferenceCardinality.MULTIPLE,
                        policy = ReferencePolicy.DYNAMIC))
public final class FabricFiles {
    private static final Duration DEADLINE = Duration.ofSeconds(30);
    /** Even a slow reader manages this many bytes a second. */
    private static final int BYTES_PER_SECOND = 1 << 20;

    private final Whiteboard<SnapshotReader, Boolean> readers;

    @Activate
    public FabricFiles(BundleContext context) {
        readers = Whiteboard.of(context, SnapshotReader.class, any -> true);
    }

    public FabricFiles(List<SnapshotReader> readers) {
        this.readers = Whiteboard.of(readers, any -> true);
    }

    /**
     * A snapshot's file comes with its {@link SnapshotFile.CollectorData}, which only the collectors can read.
     *
     * @throws InputException if no reader can use it
     */
    public Snapshot open(SnapshotReader.Input input) {
        List<Gap> failures = new ArrayList<>();
        Optional<Snapshot> read = openRegistered(input, failures);
        try {
            return read.orElseGet(() -> TopologyFile.read(input));
        } catch (InputException e) {
            // A broken reader matters only if the file may have been its to read.
            throw failures.isEmpty()
                    ? e
                    : new InputException(
                            e.getMessage() + ". Also, " + failures.get(0).problem(), e);
        }
    }

    /** Asks only the registered readers. Those that are broken are added to {@code failures}. */
    public Optional<Snapshot> openRegistered(SnapshotReader.Input input, List<Gap> failures) {
        Whiteboard.Members<SnapshotReader, Boolean> members = readers.now();
        failures.addAll(members.broken());
        for (Whiteboard.Entry<SnapshotReader, Boolean> reader : members.working()) {
            try {
                Optional<Snapshot> read = reader.plugin()
                        .call(
                                reader.plugin().name(),
                                DEADLINE.plusSeconds(input.bytes().length / BYTES_PER_SECOND),
                                own -> own.read(input));
                if (read.isPresent()) {
                    return read;
                }
            } catch (PluginFailure e) {
                e.rethrowBadInput();
                failures.add(e.gap());
            }
        }
        return Optional.empty();
    }
}
