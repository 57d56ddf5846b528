package org.ibscope.history.internal;

import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * Keeps the file within its age and its size. Old samples are joined into longer ones, which keep their peaks. Only recorded
 * time makes data older, so a clock that is wrong, for a moment or from the start, costs nothing.
 */
final class Thinning {
    /** The rest is for SQLite's log, and for what is written before the next look. */
    private static final double USABLE = 0.9;

    private record Block(long id, long since, long until) {}

    private final HistoryFile file;

    private final long now;

    /** The times that were recorded up to now, the latest first. */
    private final List<Block> runs;

    Thinning(HistoryFile file, long now) throws SQLException {
        this.file = file;
        this.now = now;
        runs = file.list(
                row -> new Block(row.getLong(1), row.getLong(2), row.getLong(3)),
                "SELECT id, since, until FROM runs WHERE since <= ? ORDER BY until DESC",
                now);
    }

    /** The time since which this much has been recorded. Empty if less has. */
    private OptionalLong ago(Duration age) {
        long left = age.toMillis(), reached = now;
        for (Block run : runs) {
            long end = Math.min(reached, run.until);
            if (end - run.since >= left) {
                return OptionalLong.of(end - left);
            }
            left -= Math.max(0, end - run.since);
            reached = Math.min(reached, run.since);
        }
        return OptionalLong.empty();
    }

    /** Joins the oldest blocks that are due, one step's at most, so that it never takes long. Returns whether there were any. */
    boolean joinSome() throws SQLException {
        for (Bucket.Kind kind : Bucket.Kind.values()) {
            for (int tier = 0; tier < kind.steps.size(); tier++) {
                long step = kind.steps.get(tier).toMillis();
                long oldest =
                        file.number("SELECT min(since) FROM blocks WHERE kind = ? AND tier = ?", kind.name(), tier);
                long end = (oldest / step + 1) * step;
                if (oldest != 0 && end <= ago(Bucket.Kind.AGES.get(tier)).orElse(Long.MIN_VALUE)) {
                    join(
                            kind,
                            tier,
                            file.list(
                                    row -> new Block(row.getLong(1), row.getLong(2), row.getLong(3)),
                                    "SELECT id, since, until FROM blocks WHERE kind = ? AND tier = ? AND since < ? ORDER BY since",
                                    kind.name(),
                                    tier,
                                    end));
                    return true;
                }
            }
        }
        return false;
    }

    private void join(Bucket.Kind kind, int tier, List<Block> blocks) throws SQLException {
        long joined = file.insert(
                "INSERT INTO blocks VALUES (NULL, ?, ?, ?, ?)",
                kind.name(),
                tier + 1,
                blocks.get(0).since,
                blocks.stream().mapToLong(Block::until).max().orElseThrow());
        long nodes = file.number("SELECT max(id) FROM nodes");
        // A few hundred nodes at a time, to hold little in memory.
        for (long first = 1; first <= nodes; first += 256) {
            Map<Long, Map<Integer, SeriesPoint.Sum>> sums = new TreeMap<>();
            for (Block block : blocks) {
                for (Map.Entry<Long, byte[]> row : file.list(
                        each -> Map.entry(each.getLong(1), each.getBytes(2)),
                        "SELECT node, data FROM samples WHERE block = ? AND node BETWEEN ? AND ?",
                        block.id,
                        first,
                        first + 255)) {
                    Map<Integer, SeriesPoint.Sum> node = sums.computeIfAbsent(row.getKey(), unused -> new HashMap<>());
                    SeriesPoint.decode(row.getValue())
                            .forEach(sample -> node.computeIfAbsent(
                                            (sample.series() << 8) | sample.port(), unused -> new SeriesPoint.Sum())
                                    .add(sample.low(), sample.mean(), sample.high(), (double)
                                            Math.max(1, block.until - block.since)));
                }
            }
            for (Map.Entry<Long, Map<Integer, SeriesPoint.Sum>> node : sums.entrySet()) {
                file.update(
                        "INSERT INTO samples VALUES (?, ?, ?)",
                        joined,
                        node.getKey(),
                        SeriesPoint.encode(node.getValue().entrySet().stream()
                                .map(each -> each.getValue().of(each.getKey() >>> 8, each.getKey() & 0xff))
                                .toList()));
            }
        }
        for (Block block : blocks) {
            drop(block.id);
        }
    }

    private void drop(long block) throws SQLException {
        file.update("DELETE FROM samples WHERE block = ?", block);
        file.update("DELETE FROM blocks WHERE id = ?", block);
    }

    /** Drops what is too old, and then the oldest of the rest while the file is too large. What is still open or in place stays. */
    void trim(Duration age, long bytes) throws SQLException {
        OptionalLong tooOld = ago(age);
        if (tooOld.isPresent()) {
            dropBefore(tooOld.getAsLong());
        }
        long step = runs.stream()
                        .mapToLong(run -> Math.min(now, run.until) - run.since)
                        .sum()
                / 50;
        for (long dropped = Long.MIN_VALUE; size("page_count - freelist_count") > USABLE * bytes && dropped < now; ) {

            dropped = Math.min(now, Math.max(dropped, oldest()) + Math.max(1000, step));
            dropBefore(dropped);
        }
        if (size("page_count") > USABLE * bytes) {
            file.script("PRAGMA incremental_vacuum");
        }
    }

    private long size(String pages) throws SQLException {
        return file.number(
                "SELECT (" + pages + ") * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size");
    }

    private long oldest() throws SQLException {
        return file.number("""
      SELECT min(time) FROM (SELECT ?1 AS time UNION SELECT min(until) FROM blocks UNION SELECT (SELECT time FROM errors WHERE time <= ?1 ORDER BY rowid LIMIT 1)
        UNION SELECT min(time) FROM events UNION SELECT min(closed) FROM findings WHERE closed >= opened UNION SELECT min(until) FROM texts WHERE until >= since
        UNION SELECT min(until) FROM blind_spots WHERE until >= since UNION SELECT min(until) FROM routing WHERE until >= since)""", now);
    }

    private void dropBefore(long time) throws SQLException {
        for (long block : file.list(row -> row.getLong(1), "SELECT id FROM blocks WHERE until < ?", time)) {
            drop(block);
        }
        // Errors are in the order of their times, which spares them an index. Those of a clock that was ahead are
        // passed.
        file.update(
                "DELETE FROM errors WHERE time < ?1 AND rowid < ifnull((SELECT rowid FROM errors WHERE time BETWEEN ?1 AND ?2 ORDER BY rowid LIMIT 1), 9223372036854775807)",
                time,
                now);
        file.update("DELETE FROM events WHERE time < ?", time);
        // What ended while the clock was behind is as old as its beginning.
        file.update("DELETE FROM findings WHERE closed < ?1 AND opened < ?1", time);
        file.update("DELETE FROM texts WHERE until < ?1 AND since < ?1", time);
        file.update("DELETE FROM cables WHERE until < ?1 AND since < ?1", time);
        file.update("DELETE FROM blind_spots WHERE until < ?1 AND since < ?1", time);
        file.update("DELETE FROM routing WHERE until < ?1 AND since < ?1", time);
        file.update("DELETE FROM lids WHERE until < ?1 AND since < ?1", time);
        file.update("DELETE FROM runs WHERE until < ?", time);
        file.update("UPDATE runs SET since = ?1 WHERE since < ?1", time);
    }
}
