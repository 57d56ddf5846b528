package org.ibscope.history.internal;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/** The SQLite file, and the few ways in which it is asked. Times are milliseconds since 1970. One thread uses it at a time. */
final class HistoryFile implements AutoCloseable {
    static final String NAME = "history.db";

    /** docs/commands/history.md describes it. A block is one stretch of time, with a row of samples for each node. */
    private static final String SCHEMA = """
    CREATE TABLE nodes (id INTEGER PRIMARY KEY, guid INTEGER NOT NULL UNIQUE, name TEXT NOT NULL, is_switch INTEGER NOT NULL, ports INTEGER NOT NULL, lid INTEGER NOT NULL);
    CREATE TABLE errors (time INTEGER NOT NULL, node INTEGER NOT NULL, port INTEGER NOT NULL, counter TEXT NOT NULL, increase INTEGER NOT NULL, millis INTEGER NOT NULL);
    CREATE INDEX errors_by_port ON errors (node, port, time);
    CREATE TABLE events (id INTEGER PRIMARY KEY, time INTEGER NOT NULL, type TEXT NOT NULL, message TEXT NOT NULL);
    CREATE INDEX events_by_time ON events (time);
    CREATE TABLE event_ports (node INTEGER, port INTEGER, event INTEGER REFERENCES events ON DELETE CASCADE, PRIMARY KEY (node, port, event)) WITHOUT ROWID;
    CREATE INDEX event_ports_by_event ON event_ports (event);
    CREATE TABLE findings (id INTEGER PRIMARY KEY, check_id TEXT NOT NULL, severity TEXT NOT NULL, message TEXT NOT NULL, advice TEXT NOT NULL, opened INTEGER NOT NULL, closed INTEGER);
    CREATE INDEX findings_by_end ON findings (closed);
    CREATE TABLE finding_ports (node INTEGER, port INTEGER, finding INTEGER REFERENCES findings ON DELETE CASCADE, PRIMARY KEY (node, port, finding)) WITHOUT ROWID;
    CREATE INDEX finding_ports_by_finding ON finding_ports (finding);
    CREATE TABLE series (id INTEGER PRIMARY KEY, quantity TEXT NOT NULL, name TEXT NOT NULL UNIQUE, unit TEXT NOT NULL);
    CREATE TABLE blocks (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, tier INTEGER NOT NULL, since INTEGER NOT NULL, until INTEGER NOT NULL);
    CREATE TABLE samples (block INTEGER, node INTEGER, data BLOB NOT NULL, PRIMARY KEY (block, node)) WITHOUT ROWID;
    CREATE TABLE texts (id INTEGER PRIMARY KEY, node INTEGER NOT NULL, port INTEGER NOT NULL, series INTEGER NOT NULL, value TEXT NOT NULL, since INTEGER NOT NULL, until INTEGER);
    CREATE INDEX texts_by_port ON texts (node, port);
    CREATE INDEX texts_that_ended ON texts (until) WHERE until IS NOT NULL""";

    /** What format 3 adds. An earlier wording's ports are a JSON list, each 256 times its node plus its number. */
    private static final String ADDED_TABLES = """
    CREATE TABLE blind_spots (id INTEGER PRIMARY KEY, check_id TEXT NOT NULL, guid INTEGER NOT NULL, port INTEGER NOT NULL, reason TEXT NOT NULL, advice TEXT NOT NULL, since INTEGER NOT NULL, until INTEGER);
    CREATE INDEX blind_spots_by_end ON blind_spots (until);
    CREATE TABLE earlier_wordings (finding INTEGER REFERENCES findings ON DELETE CASCADE, until INTEGER, severity TEXT NOT NULL, message TEXT NOT NULL, advice TEXT NOT NULL, ports TEXT NOT NULL, PRIMARY KEY (finding, until)) WITHOUT ROWID""";

    /** What turns each format into the next. */
    private static final List<String> MIGRATIONS = List.of(SCHEMA, """
   CREATE TABLE cables (id INTEGER PRIMARY KEY, a_node INTEGER NOT NULL, a_port INTEGER NOT NULL, b_node INTEGER NOT NULL,
       b_port INTEGER NOT NULL, rate TEXT, since INTEGER NOT NULL, until INTEGER);
   CREATE TABLE runs (id INTEGER PRIMARY KEY, since INTEGER NOT NULL, until INTEGER NOT NULL, step INTEGER NOT NULL);
   ALTER TABLE findings ADD seen INTEGER;
   ALTER TABLE finding_ports ADD expected TEXT""", ADDED_TABLES);

    static final int VERSION = MIGRATIONS.size();

    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    /** Takes one row of a result. */
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Takes one row of a result, and gives nothing back. */
    interface RowHandler {
        void take(ResultSet row) throws SQLException;
    }

    private HistoryFile(Connection connection) {
        this.connection = connection;
    }

    /**
     * Opens it within a transaction, so that a reader sees one moment and a kill costs only what was not committed.
     *
     * @throws InputException if a later release wrote it
     */
    static HistoryFile open(Path file, boolean toWrite) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(5000);
        config.enforceForeignKeys(true);
        config.setGetGeneratedKeys(false);
        if (!toWrite) {
            config.resetOpenMode(SQLiteOpenMode.CREATE);
        }
        HistoryFile opened = new HistoryFile(
                config.createConnection("jdbc:sqlite:" + file.toAbsolutePath().toUri()));
        try {
            opened.start(file, toWrite);
            return opened;
        } catch (SQLException | RuntimeException e) {
            opened.close();
            throw e;
        }
    }

    private void start(Path file, boolean toWrite) throws SQLException {
        long version = number("PRAGMA user_version");
        if (version > VERSION) {
            throw new InputException("a later release of ibscope wrote " + file + " (format " + version
                    + "); use that release, or move the file away");
        }
        if (toWrite) {
            // A switch's row of samples then fits in a page. The first two apply only to a new file.
            script(
                    "PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 4000000; PRAGMA wal_autocheckpoint = 100");
        }
        if (!toWrite && version < VERSION) {
            // A reader leaves the file as it is, and finds these empty.
            script("PRAGMA temp_store = MEMORY; " + ADDED_TABLES.replace("CREATE TABLE", "CREATE TEMP TABLE"));
        }
        connection.setAutoCommit(false);
        if (toWrite && version < VERSION) {
            script(String.join("; ", MIGRATIONS.subList((int) version, VERSION)) + "; PRAGMA user_version = "
                    + VERSION);
            commit();
        }
    }

    void script(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
    }

    private PreparedStatement bind(String sql, @Nullable Object[] values) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    void update(String sql, @Nullable Object... values) throws SQLException {
        bind(sql, values).executeUpdate();
    }

    /** Returns the new row's id. */
    long insert(String sql, @Nullable Object... values) throws SQLException {
        update(sql, values);
        return number("SELECT last_insert_rowid()");
    }

    void forEach(RowHandler handler, String sql, @Nullable Object... values) throws SQLException {
        try (ResultSet result = bind(sql, values).executeQuery()) {
            while (result.next()) {
                handler.take(result);
            }
        }
    }

    <T> List<T> list(RowReader<T> reader, String sql, @Nullable Object... values) throws SQLException {
        List<T> rows = new ArrayList<>();
        forEach(row -> rows.add(reader.read(row)), sql, values);
        return rows;
    }

    /** The first value of a result; 0 if there is none. */
    long number(String sql, @Nullable Object... values) throws SQLException {
        return list(row -> row.getLong(1), sql, values).stream().findFirst().orElse(0L);
    }

    void commit() throws SQLException {
        connection.commit();
    }

    static boolean isDamaged(SQLException failure) {
        return failure.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code
                || failure.getErrorCode() == SQLiteErrorCode.SQLITE_CORRUPT.code;
    }

    static InputException unreadable(Path file, SQLException failure) {
        return new InputException("cannot read " + file + ": " + cause(failure), failure);
    }

    /** SQLite's words for a failure, without its code. */
    static String cause(SQLException failure) {
        return String.valueOf(failure.getMessage()).replaceFirst("(?s)^\\[\\w+].*?\\((.*)\\)$", "$1");
    }

    /** What was not committed is dropped. */
    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
