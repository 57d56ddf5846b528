package org.ibscope.history.internal;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.subnet.OldFolder;

/**
 * Whose each row is in a history of release 1.1.0, which recorded every subnet in one file, real or simulated. A row goes
 * to the subnet that has its port. Where several have, as when the simulator played the real fabric, it goes to the one
 * that was being recorded at its time.
 */
final class OldRuns {
    /** A time in which serve recorded one subnet. */
    record Run(long id, long since, long until, Path folder, boolean simulated) {
        long distance(long time) {
            return Math.max(0, Math.max(since - time, time - until));
        }
    }

    private record Cable(List<PortId> ends, long since, long until) {}

    final List<Run> runs = new ArrayList<>();

    /** By node, and by the member of it, the folders of the subnets that have had it. */
    private final Map<Guid, Map<Integer, List<Path>>> owners = new HashMap<>();

    OldRuns(HistoryFile file, OldFolder old) throws SQLException {
        List<Cable> cables = file.list(
                row -> new Cable(
                        List.of(
                                new PortId(new Guid(row.getLong(1)), row.getInt(2)),
                                new PortId(new Guid(row.getLong(3)), row.getInt(4))),
                        row.getLong(5),
                        row.getLong(6)),
                """
                SELECT a.guid, iif(a.is_switch, 0, a_port), b.guid, iif(b.is_switch, 0, b_port), since, ifnull(until, 9223372036854775807)
                  FROM cables JOIN nodes a ON a.id = a_node JOIN nodes b ON b.id = b_node ORDER BY cables.id DESC""");
        Map<List<?>, Path> folders = new HashMap<>();
        for (long[] run : file.list(
                row -> new long[] {row.getLong(1), row.getLong(2), row.getLong(3)},
                "SELECT id, since, until FROM runs ORDER BY id")) {
            Set<PortId> members = members(cables, run[1]);
            boolean simulated = isSimulated(file, run[1])
                    .orElseGet(() -> isKnown(members, old, true) && !isKnown(members, old, false));
            Path folder = folders.computeIfAbsent(
                    List.of(simulated, members),
                    key -> old.remember(simulated, members).folder());
            runs.add(new Run(run[0], run[1], run[2], folder, simulated));
        }
        for (boolean simulated : new boolean[] {false, true}) {
            old.known(simulated).stream()
                    .filter(subnet -> folders.containsValue(subnet.folder()))
                    .forEach(subnet -> subnet.members()
                            .forEach(member -> owners.computeIfAbsent(member.node(), unused -> new HashMap<>())
                                    .computeIfAbsent(member.port(), unused -> new ArrayList<>())
                                    .add(subnet.folder())));
        }
    }

    /** A run's first sweep ended the cables that it did not have, unless its scan had gaps. So only those count that hang together with the newest. */
    private static Set<PortId> members(List<Cable> newestFirst, long time) {
        List<List<PortId>> up = newestFirst.stream()
                .filter(cable -> cable.since <= time && time < cable.until)
                .map(Cable::ends)
                .toList();
        return up.isEmpty() ? Set.of() : OldFolder.joined(up.get(0), up);
    }

    /** Only the events were marked. The start's may have been dropped as too old. */
    private static Optional<Boolean> isSimulated(HistoryFile file, long since) throws SQLException {
        return file
                .list(
                        row -> row.getString(1).endsWith(OldFolder.SIMULATED),
                        "SELECT message FROM events WHERE type = 'started' AND time <= ? ORDER BY time DESC LIMIT 1",
                        since)
                .stream()
                .findFirst();
    }

    private static boolean isKnown(Set<PortId> members, OldFolder old, boolean simulated) {
        return old.known(simulated).stream().anyMatch(subnet -> members.stream().anyMatch(subnet::has));
    }

    Set<Path> folders() {
        return runs.stream().map(Run::folder).collect(Collectors.toSet());
    }

    /** Port 0 is any port of the node. */
    private Set<Path> owners(PortId port) {
        return owners.getOrDefault(port.node(), Map.of()).entrySet().stream()
                .filter(each -> port.port() == 0 || each.getKey() == 0 || each.getKey() == port.port())
                .flatMap(each -> each.getValue().stream())
                .collect(Collectors.toSet());
    }

    /** The runs that can have written of a port. */
    private List<Run> candidates(PortId port, List<Run> among) {
        Set<Path> own = owners(port);
        List<Run> chosen =
                among.stream().filter(run -> own.contains(run.folder)).toList();
        return chosen.isEmpty() ? among : chosen;
    }

    /**
     * Whose a row of one moment is. What both a real and a simulated run can have written stays with the real.
     *
     * @param simulated empty unless the row says so itself
     */
    Path owner(PortId port, long time, Optional<Boolean> simulated) {
        List<Run> side = runs.stream()
                .filter(run -> simulated.orElse(run.simulated) == run.simulated)
                .toList();
        return candidates(port, side.isEmpty() ? runs : side).stream()
                .min(Comparator.comparingLong((Run run) -> run.distance(time)).thenComparing(Run::simulated))
                .orElseThrow()
                .folder;
    }

    /** A cable that stayed as it was has one row, for all the runs that saw it. */
    boolean wasSeenBy(Path folder, PortId port, long since, long until) {
        return folder.equals(owner(port, since, Optional.empty()))
                || (owners(port).contains(folder)
                        && runs.stream()
                                .anyMatch(run -> run.folder.equals(folder) && since <= run.since && run.since < until));
    }
}
