package org.ibscope.history.internal;
import org.osgi.framework.BundleContext;
import org.jspecify.annotations.Nullable;
import java.nio.file.Path;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import static java.util.Objects.requireNonNull;

import java.io.File;

/** Where the history is kept. */
final class HistoryPlace {
private HistoryPlace() {}

/** Null if there is no state folder. */
static @Nullable Path of(BundleContext context) {
  // SQLite's library is unpacked for each process. In the bundle's own folder, the launcher clears it away after a kill.
  File own = context.getDataFile("");
  if (own != null && own.isDirectory()) {
    System.getProperties().putIfAbsent("org.sqlite.tmpdir", own.getPath());
  }
  String state = context.getProperty("ibscope.state");
  return state == null ? null : Path.of(state, HistoryFile.NAME);
}
}
