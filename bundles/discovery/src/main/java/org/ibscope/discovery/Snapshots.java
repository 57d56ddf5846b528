package org.ibscope.discovery;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.SubnetPorts;
import org.ibscope.mad.transport.LocalPort;
import org.osgi.annotation.versioning.ProviderType;

/** Gives a command its fabric, and what collectors read about it, from any source. A collector that fails leaves a gap. */
@ProviderType
public interface Snapshots {
    /**
     * Reads the files that settings name. It comes before the scan, so that none is spent on bad input.
     *
     * @param settings the values of options, by their names
     * @return a snapshot of no fabric yet
     * @throws InputException if a file or a value cannot be used
     */
    Snapshot prepare(Needs needs, Settings settings);

    /** The same for settings that name no client's file. */
    default Snapshot prepare(Needs needs, Map<String, List<String>> settings) {
        return prepare(needs, Settings.of(settings));
    }

    /** Scans and collects, or opens the file. If a cable comes or goes meanwhile, a live fabric is read again. */
    Snapshot take(Source source, Needs needs, Snapshot prepared);

    /** The same with no settings. */
    default Snapshot take(Source source, Needs needs) {
        return take(source, needs, prepare(needs, Map.of()));
    }

    /** The nodes and cables alone. */
    Fabric fabric(Source source);

    /** Writes a snapshot's file, whole or not at all. Returns the snapshot, with a gap for each collector that failed to save. */
    Snapshot save(Snapshot snapshot, Path file);

    /** The name of a source's subnet, which a reading of it tells. Empty for a file. */
    String subnetName(Source source, Fabric read);

    /** A gap for each known subnet that no Active port has reached, unless it is among those {@code seen}. It leaves out the subnet of {@code own}, whose scan tells of that. */
    List<Gap> lostSubnets(LocalPort own, SubnetPorts ports, Supplier<List<Fabric>> seen);
}
