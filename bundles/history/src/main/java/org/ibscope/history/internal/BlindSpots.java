package org.ibscope.history.internal;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.mad.Guid;
import org.ibscope.mad.pm.Counter;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.TimeRange;

/** Keeps what serve could not judge, and when. Without that, a port that was never read would look quiet. */
final class BlindSpots {
    /** The counters that tell of a bad link or of lost packets. */
    private static final List<Counter> TELLING = List.of(
            Counter.SYMBOL_ERRORS,
            Counter.RCV_ERRORS,
            Counter.LINK_RECOVERIES,
            Counter.LINK_DOWNED,
            Counter.LINK_INTEGRITY_ERRORS,
            Counter.BUFFER_OVERRUNS,
            Counter.XMIT_DISCARDS);
    /** Counters keep their counts, so the sweep after a short silence makes up for it. */
    private static final long LASTING = 60_000;

    private record Spot(String check, PortId port, String reason, String advice) {
        static Spot of(ResultSet row) throws SQLException {
            return new Spot(
                    row.getString(1),
                    new PortId(new Guid(row.getLong(2)), row.getInt(3)),
                    row.getString(4),
                    row.getString(5));
        }

        /** A reason may hold counts that change at each sweep, so it does not tell two spots apart. */
        List<?> key() {
            return List.of(check, port, reason.equals(Recording.BlindSpot.CUT_OFF));
        }
    }

    private final HistoryFile file;
    /** Those that have not ended, with their rows. */
    private final Map<List<?>, Long> open = new HashMap<>();

    BlindSpots(HistoryFile file) throws SQLException {
        this.file = file;
        file.forEach(
                row -> open.put(Spot.of(row).key(), row.getLong(6)),
                "SELECT check_id, guid, port, reason, advice, id FROM blind_spots WHERE until IS NULL");
    }

    /** @param unseen the ends of the cables that the last scan saw neither up nor down */
    void write(SweepResult sweep, List<PortId> unseen, long now) throws SQLException {
        Map<List<?>, Spot> spots = new LinkedHashMap<>();
        find(sweep, unseen).forEach(spot -> spots.putIfAbsent(spot.key(), spot));
        for (List<?> ended :
                open.keySet().stream().filter(key -> !spots.containsKey(key)).toList()) {
            file.update("UPDATE blind_spots SET until = ? WHERE id = ?", now, open.remove(ended));
        }
        for (Spot spot : spots.values()) {
            if (!open.containsKey(spot.key())) {
                open.put(
                        spot.key(),
                        file.insert(
                                "INSERT INTO blind_spots VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL)",
                                spot.check,
                                spot.port.node().value(),
                                spot.port.port(),
                                spot.reason,
                                spot.advice,
                                now));
            }
        }
    }

    private static List<Spot> find(SweepResult sweep, List<PortId> unseen) {
        Snapshot snapshot = sweep.snapshot();
        List<Spot> spots = new ArrayList<>();
        for (Gap gap : snapshot.gaps()) {
            (gap.ports().isEmpty() ? List.of(Coverage.NOWHERE) : gap.ports())
                    .forEach(port -> spots.add(new Spot("", port, gap.problem(), gap.advice())));
        }
        String reason = snapshot.fabric().gaps().stream().anyMatch(gap -> gap.cause() == Gap.Cause.SILENT_NEIGHBOR)
                ? Recording.BlindSpot.CUT_OFF
                : "out of sight, since part of the fabric could not be read";
        unseen.forEach(port -> spots.add(new Spot("", port, reason, "")));
        snapshot.get(Counters.class)
                .ifPresentOrElse(
                        counters -> counters.latest().forEach((port, values) -> {
                            for (Counter counter : TELLING) {
                                if (values.isSaturated(counter)) {
                                    spots.add(new Spot(
                                            Counters.COLLECTOR,
                                            port,
                                            counter + " was stuck at its maximum",
                                            "Clear it with perfquery -R."));
                                }
                            }
                        }),
                        () -> spots.add(new Spot(Counters.COLLECTOR, Coverage.NOWHERE, "no counters were read", "")));
        sweep.coverage()
                .forEach((check, coverage) -> coverage.unproven()
                        .forEach(part -> part.subjects()
                                .forEach(port -> spots.add(new Spot(
                                        check,
                                        port,
                                        part.evidence().reason(),
                                        part.evidence().advice())))));
        return spots;
    }

    /** As {@link Recording#outOfSight}. */
    static List<Recording.BlindSpot> outOfSight(HistoryFile file, long since, long until) throws SQLException {
        return file.list(BlindSpots::withTime, """
                SELECT check_id, guid, port, reason, advice, since, iif(until <= ?2, until, ?3) FROM blind_spots
                  WHERE since <= ?2 AND coalesce(until, ?2) >= ?1 AND check_id = ''
                  AND (reason LIKE 'out of sight%' OR reason LIKE 'the fabric could not be read%')""", since, until, TimeRange.NO_END.toEpochMilli());
    }

    private static Recording.BlindSpot withTime(ResultSet row) throws SQLException {
        Spot spot = Spot.of(row);
        return new Recording.BlindSpot(
                spot.check, spot.port, spot.reason, spot.advice, RecordedTime.range(row.getLong(6), row.getLong(7)));
    }

    /** Those of a range that took up a minute or half of it. A cable that was cut off counts however short that was. */
    static List<Recording.BlindSpot> read(HistoryFile file, long since, long until) throws SQLException {
        return file.list(
                BlindSpots::withTime,
                """
                SELECT check_id, guid, port, reason, advice, max(min(since), ?1), min(max(coalesce(until, ?2)), ?2) FROM blind_spots
                  WHERE since <= ?2 AND coalesce(until, ?2) >= ?1 GROUP BY 1, 2, 3, reason = ?4
                  HAVING reason = ?4 OR total(min(coalesce(until, ?2), ?2) - max(since, ?1)) >= ?3 ORDER BY min(id)""",
                since,
                until,
                Math.min(LASTING, (until - since) / 2),
                Recording.BlindSpot.CUT_OFF);
    }
}
