package org.ibscope.adaptive.internal;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.AdaptiveRouting.OfSwitch;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * The two collectors' parts of a snapshot's file. A table is deflated and in Base64. It has big-endian numbers: the count
 * of LIDs (4 bytes), their static ports (1 each) and their groups (2 each); then the count of groups (4), and for each the count
 * of its ports (2; -1 if unread) and the ports (1).
 */
final class SavedAdaptiveRouting {
    private static final int MOST_GROUPS = 4096, MOST_PORTS = 256;

    private SavedAdaptiveRouting() {}

    static Json encodeStates(AdaptiveRouting routing) {
        Json switches = Json.object();
        new TreeMap<>(routing.switches()).forEach((guid, own) -> {
            Json saved = Json.object()
                    .put("state", own.state().name().toLowerCase(Locale.ROOT))
                    .put("serviceLevels", own.serviceLevels());
            switches.put(guid.toString(), own.state() == State.UNREAD ? saved.put("problem", own.problem()) : saved);
        });
        return Json.object().put("switches", switches);
    }

    static AdaptiveRouting decodeStates(JsonInput saved) {
        Map<Guid, OfSwitch> states = new TreeMap<>();
        eachSwitch(
                saved,
                (guid, own) -> states.put(
                        guid,
                        new OfSwitch(
                                own.get("state").text(text -> State.valueOf(text.toUpperCase(Locale.ROOT))),
                                own.get("serviceLevels").number(ArInfo.ALL_SERVICE_LEVELS),
                                null,
                                problem(own))));
        return new AdaptiveRouting(Collections.unmodifiableMap(states));
    }

    /** Empty if no table was asked for. */
    static Optional<Json> encodeTables(AdaptiveRouting routing) {
        Map<Guid, Json> saved = new TreeMap<>();
        routing.switches().forEach((guid, own) -> {
            AdaptiveTable table = own.table();
            if (table != null) {
                saved.put(guid, Json.object().put("table", encode(table)));
            } else if (own.state() == State.ON && !own.problem().isEmpty()) {
                saved.put(guid, Json.object().put("problem", own.problem()));
            }
        });
        Json switches = Json.object();
        saved.forEach((guid, own) -> switches.put(guid.toString(), own));
        return saved.isEmpty() ? Optional.empty() : Optional.of(Json.object().put("switches", switches));
    }

    static AdaptiveRouting withTables(AdaptiveRouting states, JsonInput saved) {
        Map<Guid, OfSwitch> all = new TreeMap<>(states.switches());
        SharedArrays shared = new SharedArrays();
        eachSwitch(saved, (guid, own) -> {
            OfSwitch state = all.get(guid);
            if (state == null || state.state() != State.ON) {
                throw own.problem("a switch that does not route adaptively has adaptive tables");
            }
            String problem = problem(own);
            AdaptiveTable table = problem.isEmpty() ? own.get("table").text(text -> decode(text, shared)) : null;
            all.put(guid, new OfSwitch(State.ON, state.serviceLevels(), table, problem));
        });
        return new AdaptiveRouting(Collections.unmodifiableMap(all));
    }

    private static void eachSwitch(JsonInput saved, BiConsumer<Guid, JsonInput> action) {
        JsonInput switches = saved.get("switches");
        switches.names().forEach(guid -> action.accept(switches.here(() -> Guid.parse(guid)), switches.get(guid)));
    }

    private static String problem(JsonInput own) {
        return own.get("problem")
                .optional()
                .map(JsonInput::text)
                .map(Text::printable)
                .orElse("");
    }

    static String encode(AdaptiveTable table) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes)))) {
            out.writeInt(table.top() + 1);
            for (int lid = 0; lid <= table.top(); lid++) {
                out.writeByte(staticPort(table, lid));
            }
            for (int lid = 0; lid <= table.top(); lid++) {
                out.writeShort(table.group(lid));
            }
            out.writeInt(table.groupCount());
            for (int group = 0; group < table.groupCount(); group++) {
                int[] ports = table.members(group);
                out.writeShort(ports == null ? -1 : ports.length);
                for (int i = 0; ports != null && i < ports.length; i++) {
                    out.writeByte(ports[i]);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    /** As the switch has it: 255 for none. */
    static int staticPort(AdaptiveTable table, int lid) {
        int[] port = table.staticPort(lid);
        return port == null || port.length == 0 ? LinearForwardingTable.NO_PORT : port[0];
    }

    static AdaptiveTable decode(String text, SharedArrays shared) {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new InflaterInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(text)))))) {
            byte[] ports = new byte[within(in.readInt(), 1, Lid.MAX_UNICAST + 1)];
            in.readFully(ports);
            byte[] pairs = new byte[Short.BYTES * ports.length];
            in.readFully(pairs);
            short[] groupOfLid = new short[ports.length];
            ByteBuffer.wrap(pairs).asShortBuffer().get(groupOfLid);
            int[] @Nullable [] groups = new int[within(in.readInt(), 0, MOST_GROUPS)][];
            for (int group = 0; group < groups.length; group++) {
                int count = within(in.readShort(), -1, MOST_PORTS);
                BitSet mask = new BitSet();
                for (int i = 0; i < count; i++) {
                    mask.set(in.readUnsignedByte());
                }
                groups[group] = count < 0 ? null : shared.ports(mask);
            }
            for (short group : groupOfLid) {
                within(group, AdaptiveTable.UNREAD, groups.length - 1);
            }
            // Reading to the end tests the checksum.
            within(in.read(), -1, -1);
            return new AdaptiveTable(ports, shared.groupOfLid(groupOfLid), groups);
        } catch (IOException | IllegalArgumentException e) {
            throw new InputException("the adaptive routing table is damaged");
        }
    }

    private static int within(int value, int least, int most) throws IOException {
        if (value < least || value > most) {
            throw new IOException("out of range");
        }
        return value;
    }
}
