package org.ibscope.history.internal;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.store.StoredFile;
import org.ibscope.subnet.OldFolder;
import org.ibscope.util.InputException;
import org.ibscope.util.UserFiles;
import org.sqlite.SQLiteErrorCode;

/** Gives each subnet its part of the history of release 1.1.0. */
final class OldHistory {
    /** owns(guid, port, time, mark) and saw(guid, port, since, until) are {@link OldRuns}'s answers for one subnet. */
    private static final String KEEP_OWN = """
    CREATE TEMP TABLE others (time INTEGER PRIMARY KEY);
    INSERT OR IGNORE INTO others SELECT since FROM runs WHERE id NOT IN (%1$s)
      UNION SELECT since FROM cables JOIN nodes ON nodes.id = a_node WHERE NOT owns(guid, a_port, since, -1)
      UNION SELECT since FROM texts JOIN nodes ON nodes.id = node WHERE NOT owns(guid, port, since, -1);
    DELETE FROM runs WHERE id NOT IN (%1$s);
    DELETE FROM cables WHERE NOT saw((SELECT guid FROM nodes WHERE id = a_node), a_port, since, ifnull(until, 9e18));
    UPDATE cables SET since = ifnull((SELECT min(since) FROM runs WHERE since >= cables.since), since)
      WHERE NOT owns((SELECT guid FROM nodes WHERE id = a_node), a_port, since, -1);
    DELETE FROM texts WHERE NOT owns((SELECT guid FROM nodes WHERE id = node), port, since, -1);
    DELETE FROM errors WHERE NOT owns((SELECT guid FROM nodes WHERE id = node), port, time, -1);
    DELETE FROM samples WHERE NOT owns((SELECT guid FROM nodes WHERE id = node), 0, (SELECT until FROM blocks WHERE id = block), -1);
    DELETE FROM blocks WHERE NOT EXISTS (SELECT 1 FROM samples WHERE block = blocks.id);
    DELETE FROM events WHERE NOT ifnull(
      (SELECT max(owns(guid, port, time, message LIKE '%%%2$s')) FROM event_ports JOIN nodes ON nodes.id = node WHERE event = events.id),
      owns(0, 0, time, message LIKE '%%%2$s'));
    DELETE FROM findings WHERE NOT ifnull(
      (SELECT max(owns(guid, port, opened, -1)) FROM finding_ports JOIN nodes ON nodes.id = node WHERE finding = findings.id),
      owns(0, 0, opened, -1))""";

    /** Another subnet's run ended all that it did not see. That lasted until this subnet was looked at again. */
    private static final String REOPEN = """
    CREATE INDEX cables_by_port ON cables (a_node, a_port);
    UPDATE cables SET until = (SELECT min(since) FROM (SELECT since FROM runs WHERE since >= cables.until
        UNION SELECT since FROM cables later WHERE a_node = cables.a_node AND a_port = cables.a_port AND id > cables.id))
      WHERE until IN others;
    DROP INDEX cables_by_port;
    UPDATE texts SET until = (SELECT min(since) FROM texts later
        WHERE node = texts.node AND port = texts.port AND series = texts.series AND id > texts.id)
      WHERE until IN others;
    UPDATE findings SET closed = (SELECT min(since) FROM runs WHERE since >= closed) WHERE closed IN others""";

    /** Nodes were never dropped, so even a demo of long ago has left its own. */
    private static final String DROP_STRANGERS = """
    DELETE FROM nodes WHERE id NOT IN (SELECT a_node FROM cables UNION SELECT b_node FROM cables UNION SELECT node FROM texts
        UNION SELECT node FROM event_ports UNION SELECT node FROM finding_ports)
      AND NOT EXISTS (SELECT 1 FROM errors WHERE node = nodes.id)
      AND NOT EXISTS (SELECT 1 FROM blocks CROSS JOIN samples ON block = blocks.id AND node = nodes.id)""";

    private final OldFolder old;
    private final Path path;

    private OldHistory(OldFolder old) {
        this.old = old;
        path = old.file(HistoryFile.NAME);
    }

    static void migrate(OldFolder old) {
        OldHistory history = new OldHistory(old);
        try {
            history.dealOut();
        } catch (SQLException e) {
            throw new InputException(history.path + ": " + HistoryFile.cause(e), e);
        } catch (IOException e) {
            throw new InputException(history.path + ": " + UserFiles.cause(e), e);
        }
    }

    private void dealOut() throws SQLException, IOException {
        try {
            OldRuns runs = read();
            if (runs.folders().size() == 1) {
                move(runs.folders().iterator().next());
            } else {
                for (Path folder : runs.folders()) {
                    split(folder, runs);
                }
            }
        } catch (StoredFile.TooNew e) {
            moveUnread();
        } catch (SQLException e) {
            if (!HistoryFile.isDamaged(e)) {
                throw e;
            }
            moveUnread();
        }
        for (Path left : List.of(beside("-shm"), beside("-wal"), path)) {
            if (Files.exists(left)) {
                old.retire(left);
            }
        }
    }

    private Path beside(String suffix) {
        return path.resolveSibling(HistoryFile.NAME + suffix);
    }

    /** Closing the file takes in the log that a killed service has left. */
    private OldRuns read() throws SQLException, IOException {
        OldRuns runs;
        try (HistoryFile file = HistoryFile.openAsItIs(path)) {
            if (file.version(path) == 0) {
                throw new SQLException("it is empty", null, SQLiteErrorCode.SQLITE_NOTADB.code);
            }
            runs = new OldRuns(file, old);
            file.script(DROP_STRANGERS);
            file.commit();
        }
        if (beside("-wal").toFile().length() > 0) {
            throw new IOException("its log cannot be written into it; is the disk full?");
        }
        old.step();
        return runs;
    }

    /** It goes where the service and the commands will say what is wrong with it. */
    private void moveUnread() throws IOException {
        boolean simulated = old.known(false).isEmpty() && !old.known(true).isEmpty();
        move(old.remember(simulated, Set.of()).folder());
    }

    /** The usual case, which needs no room for a copy. */
    private void move(Path folder) throws IOException {
        if (Files.notExists(folder.resolve(HistoryFile.NAME))) {
            Files.move(path, folder.resolve(HistoryFile.NAME), StandardCopyOption.ATOMIC_MOVE);
            old.step();
        }
    }

    private void split(Path folder, OldRuns runs) throws SQLException, IOException {
        Path target = folder.resolve(HistoryFile.NAME), draft = folder.resolve(HistoryFile.NAME + ".draft");
        if (Files.exists(target)) {
            return;
        }
        try {
            // A log that a kill has left must not be played into the new copy.
            discard(draft);
            Files.copy(path, draft);
            old.step();
            try (HistoryFile file = HistoryFile.openAsItIs(draft)) {
                keepOwn(file, folder, runs);
            }
            old.step();
            // Not a channel. A large file takes longer than a listener's deadline, and that interrupt would close it.
            try (RandomAccessFile copy = new RandomAccessFile(draft.toFile(), "rw")) {
                copy.getFD().sync();
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException | SQLException e) {
            discard(draft);
            throw e;
        }
        old.step();
    }

    private static void discard(Path draft) throws IOException {
        for (String suffix : List.of("-journal", "-wal", "-shm", "")) {
            Files.deleteIfExists(Path.of(draft + suffix));
        }
    }

    private static void keepOwn(HistoryFile file, Path folder, OldRuns runs) throws SQLException {
        file.define(
                "owns",
                row -> folder.equals(
                        runs.owner(port(row), row[2], row[3] < 0 ? Optional.empty() : Optional.of(row[3] == 1))));
        file.define("saw", row -> runs.wasSeenBy(folder, port(row), row[2], row[3]));
        String own = runs.runs.stream()
                .filter(run -> run.folder().equals(folder))
                .map(run -> Long.toString(run.id()))
                .collect(Collectors.joining(","));
        file.script(String.join(";", KEEP_OWN.formatted(own, OldFolder.SIMULATED), REOPEN, DROP_STRANGERS));
        file.commit();
        file.script("PRAGMA incremental_vacuum");
        file.commit();
    }

    private static PortId port(long[] row) {
        return new PortId(new Guid(row[0]), (int) row[1]);
    }
}
