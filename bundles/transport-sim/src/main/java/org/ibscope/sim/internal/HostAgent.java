package org.ibscope.sim.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.transport.MadHeader;

/** The servers of ibping and ibsysstat, as if every adapter's host ran both. */
final class HostAgent {
    private static final int OPENIB = 0x001405, PING = 0x32, SYSSTAT = 0x33;
    private static final int SYSSTAT_PING = 0x10, HOST = 0x11, CPU = 0x12, DATA = 40, PROCESSORS = 8;

    private HostAgent() {}

    static boolean takes(SimRequest query) {
        long classId = MadHeader.CLASS.read(query.mad());
        return (classId == PING || classId == SYSSTAT)
                && MadHeader.VENDOR_OUI.read(query.mad()) == OPENIB
                && query.node().model.type() == NodeType.CA;
    }

    static byte[] answer(SimRequest query) {
        int attribute = MadHeader.CLASS.read(query.mad()) == PING ? HOST : (int) MadHeader.ATTRIBUTE.read(query.mad());
        return switch (attribute) {
            case SYSSTAT_PING -> query.refuse(0);
            case HOST -> text(query, query.node().model.name().replaceFirst(" .*", ""));
            case CPU ->
                text(
                        query,
                        IntStream.range(0, PROCESSORS)
                                .mapToObj(cpu -> "cpu " + cpu + ": model  ibscope simulator MHZ  2400.000\n")
                                .collect(Collectors.joining()));
            default -> query.refuse(MadHeader.BAD_ATTRIBUTE);
        };
    }

    /** The answer may be longer than one MAD, because the kernel joins RMPP segments before it delivers them. */
    private static byte[] text(SimRequest query, String text) {
        byte[] bytes = (text + "\0").getBytes(UTF_8);
        byte[] reply = Arrays.copyOf(query.refuse(0), Math.max(MadHeader.SIZE, DATA + bytes.length));
        System.arraycopy(bytes, 0, reply, DATA, bytes.length);
        return reply;
    }
}
