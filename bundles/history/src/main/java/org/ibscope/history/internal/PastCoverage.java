package org.ibscope.history.internal;

import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Json;
import org.ibscope.util.TimeRange;

/**
 * What the history cannot tell about a node or a port in a range of time.
 *
 * @param unrecorded when serve did not run
 * @param unread when it ran, and could not read the place
 * @param isAsked whether the user gave a time. If not, the times without a record are no part of the question
 * @param hadLink false if nothing was there to be read
 */
record PastCoverage(
        List<TimeRange> unrecorded,
        List<TimeRange> pauses,
        List<Recording.BlindSpot> unread,
        boolean isAsked,
        boolean hadLink) {
    /** {@code node} is the file's id of the place's node. */
    static PastCoverage read(HistoryFile file, long node, PortId place, TimeRange range, boolean hasReadings)
            throws SQLException {
        boolean hasStart = !range.since().equals(Instant.EPOCH);
        long end = Math.min(range.until().toEpochMilli(), System.currentTimeMillis());
        long since =
                hasStart ? range.since().toEpochMilli() : Math.min(end, file.number("SELECT min(since) FROM runs"));
        long until = Math.max(since, end);
        RecordedTime time = new RecordedTime(file, since, until);
        return new PastCoverage(
                time.unrecorded,
                time.pauses,
                BlindSpots.read(file, since, until).stream()
                        .filter(spot -> spot.check().isEmpty() || spot.check().equals(Counters.COLLECTOR))
                        .filter(spot -> concerns(spot.port(), place))
                        .toList(),
                hasStart || !range.until().equals(TimeRange.NO_END),
                hasReadings || file.number("""
                    SELECT count(*) FROM cables WHERE ((a_node = ?1 AND ?2 IN (0, a_port)) OR (b_node = ?1 AND ?2 IN (0, b_port)))
                      AND since <= ?4 AND coalesce(until, ?4) >= ?3""", node, place.port(), since, until) > 0);
    }

    private static boolean concerns(PortId spot, PortId place) {
        return spot.equals(Coverage.NOWHERE)
                || (spot.node().equals(place.node())
                        && (spot.port() == 0 || place.port() == 0 || spot.port() == place.port()));
    }

    boolean isWhole() {
        return hadLink && unread.isEmpty() && (unrecorded.isEmpty() || !isAsked);
    }

    Json addTo(Json report) {
        return report.put("complete", isWhole())
                .put(
                        "unrecorded",
                        Stream.concat(unrecorded.stream(), pauses.stream())
                                .sorted(Comparator.comparing(TimeRange::since))
                                .map(PastCoverage::json))
                .put(
                        "unread",
                        unread.stream()
                                .map(spot -> json(spot.time())
                                        .put(
                                                "port",
                                                spot.port().port() == 0
                                                        ? null
                                                        : spot.port().port())
                                        .put("problem", spot.reason())));
    }

    private static Json json(TimeRange time) {
        return Json.object().put("since", time.since()).put("until", time.until());
    }
}
