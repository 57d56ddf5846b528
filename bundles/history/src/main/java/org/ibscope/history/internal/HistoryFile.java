package org.ibscope.history.internal;

import java.io.IOException;
import java.nio.file.Files;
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
import java.util.Set;
import java.util.function.Predicate;
import org.ibscope.store.StoredFile;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;
import org.sqlite.Function;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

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
    CREATE TABLE findings (id INTEGER PRIMARY KEY, check_id TEXT NOT NULL, severity TEXT NOT NULL, message TEXT NOT NULL, advice TEXT NOT NULL, opened INTEGER NOT NULL, closed INTEGER, seen INTEGER);
    CREATE INDEX findings_by_end ON findings (closed);
    CREATE TABLE finding_ports (node INTEGER, port INTEGER, finding INTEGER REFERENCES findings ON DELETE CASCADE, expected TEXT, PRIMARY KEY (node, port, finding)) WITHOUT ROWID;
    CREATE INDEX finding_ports_by_finding ON finding_ports (finding);
    CREATE TABLE series (id INTEGER PRIMARY KEY, quantity TEXT NOT NULL, name TEXT NOT NULL UNIQUE, unit TEXT NOT NULL);
    CREATE TABLE blocks (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, tier INTEGER NOT NULL, since INTEGER NOT NULL, until INTEGER NOT NULL);
    CREATE TABLE samples (block INTEGER, node INTEGER, data BLOB NOT NULL, PRIMARY KEY (block, node)) WITHOUT ROWID;
    CREATE TABLE texts (id INTEGER PRIMARY KEY, node INTEGER NOT NULL, port INTEGER NOT NULL, series INTEGER NOT NULL, value TEXT NOT NULL, since INTEGER NOT NULL, until INTEGER);
    CREATE INDEX texts_by_port ON texts (node, port);
    CREATE INDEX texts_that_ended ON texts (until) WHERE until IS NOT NULL;
    CREATE TABLE cables (id INTEGER PRIMARY KEY, a_node INTEGER NOT NULL, a_port INTEGER NOT NULL, b_node INTEGER NOT NULL, b_port INTEGER NOT NULL, rate TEXT, since INTEGER NOT NULL, until INTEGER);
    CREATE TABLE runs (id INTEGER PRIMARY KEY, since INTEGER NOT NULL, until INTEGER NOT NULL, step INTEGER NOT NULL)""";

    /** What format 3 adds. An earlier wording's ports are a JSON list, each 256 times its node plus its number. */
    private static final String ADDED_TABLES = """
    CREATE TABLE blind_spots (id INTEGER PRIMARY KEY, check_id TEXT NOT NULL, guid INTEGER NOT NULL, port INTEGER NOT NULL, reason TEXT NOT NULL, advice TEXT NOT NULL, since INTEGER NOT NULL, until INTEGER);
    CREATE INDEX blind_spots_by_end ON blind_spots (until);
    CREATE TABLE earlier_wordings (finding INTEGER REFERENCES findings ON DELETE CASCADE, until INTEGER, severity TEXT NOT NULL, message TEXT NOT NULL, advice TEXT NOT NULL, ports TEXT NOT NULL, PRIMARY KEY (finding, until)) WITHOUT ROWID;
    CREATE TABLE routing (id INTEGER PRIMARY KEY, node INTEGER NOT NULL, state TEXT NOT NULL, service_levels INTEGER NOT NULL, problem TEXT NOT NULL, since INTEGER NOT NULL, until INTEGER, data BLOB);
    CREATE INDEX routing_by_end ON routing (until);
    CREATE TABLE port_guids (node INTEGER, port INTEGER, guid INTEGER NOT NULL, PRIMARY KEY (node, port)) WITHOUT ROWID;
    CREATE TABLE lids (id INTEGER PRIMARY KEY, node INTEGER NOT NULL, port INTEGER NOT NULL, lid INTEGER NOT NULL, lmc INTEGER NOT NULL, since INTEGER NOT NULL, until INTEGER);
    CREATE INDEX lids_by_end ON lids (until)""";

    /** Release 1.1.0 wrote format 2, the first. */
    static final int VERSION = 3;

    /** A write-ahead log needs memory that all who open the file share, which no network file system gives. */
    private static final Set<String> LOCAL_FILE_SYSTEMS =
            Set.of("ext2", "ext3", "ext4", "xfs", "btrfs", "zfs", "f2fs", "tmpfs", "overlay");

    /** Looking through a larger file would delay the first sweeps. Its damage shows when that part is used. */
    private static final long MOST_BYTES_CHECKED = 200_000_000;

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
        return open(file, toWrite, isLocal(file));
    }

    static HistoryFile open(Path file, boolean toWrite, boolean isLocal) throws SQLException {
        // With no log there is no writer, and the file is whole. SQLite would make the log, which a reader may not be
        // allowed to.
        boolean isAtRest = !toWrite
                && isLocal
                && Files.notExists(Path.of(file + "-wal"))
                && Files.notExists(Path.of(file + "-journal"));
        // A reader that may write can roll back the journal of a killed writer.
        boolean isReadOnly = !toWrite && (isLocal || !Files.isWritable(file));
        return connect(
                file, isAtRest ? "immutable=1" : isReadOnly ? "mode=ro" : toWrite ? "mode=rwc" : "mode=rw", opened -> {
                    if (toWrite) {
                        opened.startWriting(file, isLocal);
                    } else if (opened.version(file) < VERSION) {
                        // A reader leaves the file as it is, and finds the tables that it lacks empty.
                        opened.script("PRAGMA temp_store = MEMORY; "
                                + ((opened.version(file) == 0 ? SCHEMA + ";" : "") + ADDED_TABLES)
                                        .replace("CREATE TABLE", "CREATE TEMP TABLE"));
                    }
                });
    }

    /** For the migration: to change its rows, and not its format. */
    static HistoryFile openAsItIs(Path file) throws SQLException {
        return connect(file, "mode=rw", opened -> opened.version(file));
    }

    private interface Start {
        void run(HistoryFile opened) throws SQLException;
    }

    private static HistoryFile connect(Path file, String mode, Start start) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(5000);
        config.enforceForeignKeys(true);
        config.setGetGeneratedKeys(false);
        config.setReadOnly(!mode.startsWith("mode=rw"));
        HistoryFile opened = new HistoryFile(
                config.createConnection("jdbc:sqlite:" + file.toAbsolutePath().toUri() + "?" + mode));
        try {
            start.run(opened);
            opened.connection.setAutoCommit(false);
            return opened;
        } catch (SQLException | RuntimeException e) {
            opened.close();
            throw e;
        }
    }

    private static boolean isLocal(Path file) {
        try {
            return LOCAL_FILE_SYSTEMS.contains(Files.getFileStore(
                            Files.exists(file) ? file : file.toAbsolutePath().resolveSibling("."))
                    .type());
        } catch (IOException e) {
            return false;
        }
    }

    /** 0 for a new file. */
    long version(Path file) throws SQLException {
        long version = number("PRAGMA user_version");
        StoredFile.requireKnown(file, version, VERSION);
        if (version < 2 && number("SELECT count(*) FROM main.sqlite_schema") > 0) {
            throw new SQLException("it is no history of ibscope", null, SQLiteErrorCode.SQLITE_NOTADB.code);
        }
        return version;
    }

    private void startWriting(Path file, boolean isLocal) throws SQLException {
        long version = version(file);
        if (file.toFile().length() <= MOST_BYTES_CHECKED
                && !list(row -> row.getString(1), "PRAGMA quick_check(1)").equals(List.of("ok"))) {
            throw new SQLException("it is damaged", null, SQLiteErrorCode.SQLITE_CORRUPT.code);
        }
        // A switch's row of samples then fits in a page. The first two apply only to a new file.
        script("PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL; "
                + (isLocal
                        ? "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 4000000; PRAGMA wal_autocheckpoint = 100"
                        : "PRAGMA journal_mode = DELETE"));
        if (version < VERSION) {
            script("BEGIN; " + (version == 0 ? SCHEMA + ";" : "") + ADDED_TABLES + "; PRAGMA user_version = " + VERSION
                    + "; COMMIT");
        }
    }

    /** Lets statements call a test of whole numbers by a name. */
    void define(String name, Predicate<long[]> test) throws SQLException {
        Function.create(connection, name, new Function() {
            @Override
            protected void xFunc() throws SQLException {
                long[] values = new long[args()];
                for (int i = 0; i < values.length; i++) {
                    values[i] = value_long(i);
                }
                result(test.test(values) ? 1 : 0);
            }
        });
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

    static boolean isBusy(SQLException failure) {
        return failure.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code;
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
