package org.ibscope.fabric.check;

import java.nio.file.Path;

/** The file of forwarding tables that goes with a saved fabric. A {@link SnapshotReader} adds it to its snapshot, and it stands in for --routes. */
public record SavedRoutes(Path file) {}
