package org.ibscope.phy.internal.read;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;

/** What the two collectors' parts of a snapshot's file have in common. */
final class SavedRegisters {
    /** Format 1 does not name the devices that lack registers, nor the registers that were refused. */
    private static final int FORMAT = 2;

    private SavedRegisters() {}

    static Json begin(Set<Guid> unsupported) {
        return Json.object()
                .put("format", FORMAT)
                .put("unsupported", unsupported.stream().sorted());
    }

    static boolean isFirstFormat(JsonInput saved) {
        return saved.get("format").number(FORMAT) < FORMAT;
    }

    static void requireKnown(JsonInput saved) {
        if (saved.get("format").number(Integer.MAX_VALUE) > FORMAT) {
            throw saved.problem("a later release of ibscope saved these registers; open the file with that");
        }
    }

    /**
     * The devices that lack registers. Format 1 has a gap for each device that left a question open, so all else that it lacks
     * was refused; that is noted in {@code read}.
     */
    static Set<Guid> unsupported(JsonInput saved, Snapshot snapshot, Map<Guid, List<RegisterValues>> read) {
        if (!isFirstFormat(saved)) {

            return saved.get("unsupported")
                    .items()
                    .map(guid -> guid.text(Guid::parse))
                    .collect(Collectors.toSet());
        }

        Set<Guid> unread = snapshot.collectorsGaps().stream()
                .flatMap(gap -> gap.ports().stream())
                .filter(port -> port.port() == 0)
                .map(PortId::node)
                .collect(Collectors.toSet());
        read.forEach((guid, values) -> {
            if (!unread.contains(guid)) {
                values.forEach(RegisterValues::refuseAbsent);
            }
        });
        // The file's measurements show that a device has registers, even if its entry is gone.
        Set<Guid> measured = snapshot.measurements().of(CableSerial.DEVICE_SERIAL).stream()
                .map(serial -> serial.port().node())
                .collect(Collectors.toSet());
        return snapshot.fabric().nodes().stream()
                .map(Node::guid)
                .filter(guid -> !read.containsKey(guid) && !unread.contains(guid) && !measured.contains(guid))
                .collect(Collectors.toSet());
    }
}
