package org.ibscope.sim.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.sa.LinkRecord;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.smp.NodeInfo;

/** Does what a subnet manager does to harden a subnet: it gives each port keys of its own, and writes its cache. */
public final class KeyFolder {
    /** A port's key is one of these plus its LID. */
    public static final long M_KEYS = 0xf5ec2e7000000000L, VENDOR_KEYS = 0xf5ec2e7100000000L;

    private KeyFolder() {}

    public static void harden(SimFixture sim, Path folder) throws IOException {
        Map<Integer, Guid> ports = new TreeMap<>();
        for (Data<NodeRecord> record : table(sim, NodeRecord.LAYOUT)) {
            Data<NodeInfo> node = record.get(NodeRecord.INFO);
            int lid = record.getInt(NodeRecord.LID);
            ports.put(lid, new Guid(node.get(NodeInfo.PORT_GUID)));
            String port = new Guid(node.get(NodeInfo.GUID)) + " " + node.get(NodeInfo.LOCAL_PORT);
            sim.plant("mkey %s 0x%x".formatted(port, M_KEYS + lid), "vskey %s 0x%x".formatted(port, VENDOR_KEYS + lid));
        }
        write(folder.resolve("guid2mkey"), ports, lid -> "0x%016x".formatted(M_KEYS + lid));
        write(folder.resolve("guid2vskey"), ports, lid -> "0x%016x".formatted(VENDOR_KEYS + lid));
        write(folder.resolve("guid2lid"), ports, lid -> "0x%04x 0x%04x".formatted(lid, lid));
        Files.write(
                folder.resolve("neighbors"),
                table(sim, LinkRecord.LAYOUT).stream()
                        .map(link -> "%s:%d %s:%d\n"
                                .formatted(
                                        ports.get(link.getInt(LinkRecord.FROM_LID)),
                                        link.get(LinkRecord.FROM_PORT),
                                        ports.get(link.getInt(LinkRecord.TO_LID)),
                                        link.get(LinkRecord.TO_PORT)))
                        .toList());
    }

    private static <T> List<Data<T>> table(SimFixture sim, Layout<T> layout) {
        try (MadSession session = sim.open()) {
            return session.call(Request.table(Address.of(session.localPort().smLid()), layout.builder(), 0))
                    .records();
        }
    }

    private static void write(Path file, Map<Integer, Guid> ports, IntFunction<String> value) throws IOException {
        Files.write(
                file,
                ports.entrySet().stream()
                        .map(port -> port.getValue() + " " + value.apply(port.getKey()) + "\n")
                        .toList());
    }
}
