package org.ibscope.sim.internal;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.transport.MadHeader;
import org.jspecify.annotations.Nullable;

/**
 * What a Mellanox node adds: its vendor class, and the attributes for mirroring and lossy links. It stores them and
 * copies no packets. The offsets are its own, since no bundle may import a vendor's.
 */
final class VendorAgent {
    static final int CLASS = 0x0a, MIRRORING_DEVICE = 0x1b3;
    private static final int MELLANOX = 0x2c9,
            CLASS_PORT_INFO = 1,
            GENERAL_INFO = 0x17,
            CONFIG_SPACE = 0x50,
            GROUP_INFO = 0x90,
            GROUP_CONFIG = 0x91;
    private static final int FIRST_MIRROR = 0xff30, LAST_MIRROR = 0xff32, LOSSY = 0xff80;
    private static final int VENDOR_DATA = 24, SMP_DATA = 64, SMP_SIZE = 64, UPTIME_SECONDS = 9 * 24 * 3600;

    /** 0 for another maker's node, which has none of this. */
    int device;

    int[] firmware;
    /** The attributes whose Sets it refuses. */
    final Set<Integer> refused = new HashSet<>();

    private final Map<List<Integer>, byte[]> stored = new HashMap<>();
    private final Map<Integer, Integer> configSpace = new HashMap<>();

    VendorAgent(Data<NodeInfo> info) {
        device = info.get(NodeInfo.VENDOR_ID) == MELLANOX ? info.getInt(NodeInfo.DEVICE_ID) : 0;
        firmware = device == MIRRORING_DEVICE
                ? new int[] {7, 4, 0}
                : info.get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code()
                        ? new int[] {27, 2010, 6102}
                        : new int[] {20, 39, 1002};
    }

    private static int attribute(SimRequest query) {
        return (int) MadHeader.ATTRIBUTE.read(query.mad());
    }

    /** Whether an SMP is for one of its attributes. */
    boolean takes(SimRequest query) {
        int id = attribute(query);
        if (!query.node().isSwitch()) {
            return device != 0 && id == LOSSY;
        }
        return device == MIRRORING_DEVICE
                && (id == LOSSY
                        ? Arrays.compare(firmware, new int[] {7, 4, 0}) >= 0
                        : id >= FIRST_MIRROR && id <= LAST_MIRROR);
    }

    byte[] answerSmp(SimRequest query) {
        return query.port(query.modifier()) == null ? query.refuse(MadHeader.BAD_VALUE) : store(query, SMP_DATA);
    }

    private byte[] store(SimRequest query, int offset) {
        List<Integer> key = List.of(attribute(query), query.modifier());
        if (query.method() == MadHeader.SET) {
            if (refused.contains(attribute(query))) {
                return query.refuse(MadHeader.BAD_VALUE);
            }
            stored.put(key, Arrays.copyOfRange(query.mad(), offset, offset + SMP_SIZE));
        }
        byte[] reply = query.refuse(0);
        System.arraycopy(stored.getOrDefault(key, new byte[SMP_SIZE]), 0, reply, offset, SMP_SIZE);
        return reply;
    }

    byte @Nullable [] answer(SimRequest query) {
        if (device == 0) {
            return null;
        }
        byte[] reply = query.refuse(0);
        ByteBuffer data = ByteBuffer.wrap(reply).slice(VENDOR_DATA, reply.length - VENDOR_DATA);
        switch (attribute(query)) {
            case CLASS_PORT_INFO -> data.putShort(0, (short) 0x0101);
            case GENERAL_INFO -> describe(data);
            case GROUP_INFO -> data.put(11, (byte) 2).putInt(12, 0x7).putInt(16, 0x106);
            case GROUP_CONFIG -> {
                return store(query, VENDOR_DATA);
            }
            case CONFIG_SPACE ->
                access(data, Math.min(18, query.modifier() >> 16 & 0x3f), query.method() == MadHeader.SET);
            default -> {
                return query.refuse(MadHeader.BAD_ATTRIBUTE);
            }
        }
        return reply;
    }

    private void describe(ByteBuffer data) {
        data.putShort(10, (short) device)
                .putInt(36, UPTIME_SECONDS)
                .put(56, "MT_%010d".formatted(device).getBytes(StandardCharsets.US_ASCII));
        for (int i = 0; i < firmware.length; i++) {
            data.put(41 + i, (byte) firmware[i]).putInt(76 + 4 * i, firmware[i]);
        }
    }

    private void access(ByteBuffer data, int words, boolean write) {
        for (int at = 8; at < 8 + 12 * words; at += 12) {
            int address = data.getInt(at);
            int mask = write ? data.getInt(at + 8) : 0;
            int value = (configSpace.getOrDefault(address, 0) & ~mask) | (data.getInt(at + 4) & mask);
            configSpace.put(address, value);
            data.putInt(at + 4, value);
        }
    }
}
