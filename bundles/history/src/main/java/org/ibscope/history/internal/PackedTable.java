package org.ibscope.history.internal;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.ibscope.fabric.AdaptiveTable;
import org.jspecify.annotations.Nullable;

/**
 * A switch's adaptive tables in the file. It is a zlib stream of: the number of LIDs (16 bits), each one's static port (8), each
 * one's group (16), the number of groups (16), and for each its number of ports (16; -1 if unread) and those (8).
 */
final class PackedTable {
    private static final int NO_PORT = 255;

    private PackedTable() {}

    static byte[] pack(AdaptiveTable table) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes)))) {
            out.writeShort(table.top() + 1);
            for (int lid = 0; lid <= table.top(); lid++) {
                int[] port = table.staticPort(lid);
                out.writeByte(port == null || port.length == 0 ? NO_PORT : port[0]);
            }
            for (int lid = 0; lid <= table.top(); lid++) {
                out.writeShort(table.group(lid));
            }
            out.writeShort(table.groupCount());
            for (int group = 0; group < table.groupCount(); group++) {
                int[] members = table.members(group);
                out.writeShort(members == null ? -1 : members.length);
                for (int i = 0; members != null && i < members.length; i++) {
                    out.writeByte(members[i]);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static AdaptiveTable unpack(byte[] packed) throws SQLException {
        try (DataInputStream in = new DataInputStream(
                new BufferedInputStream(new InflaterInputStream(new ByteArrayInputStream(packed))))) {
            byte[] ports = new byte[in.readUnsignedShort()];
            in.readFully(ports);
            short[] groupOfLid = new short[ports.length];
            for (int lid = 0; lid < ports.length; lid++) {
                groupOfLid[lid] = in.readShort();
            }
            int[] @Nullable [] groups = new int[in.readUnsignedShort()][];
            for (int group = 0; group < groups.length; group++) {
                int count = in.readShort();
                if (count >= 0) {
                    int[] members = new int[count];
                    for (int i = 0; i < count; i++) {
                        members[i] = in.readUnsignedByte();
                    }
                    groups[group] = members;
                }
            }
            return new AdaptiveTable(ports, groupOfLid, groups);
        } catch (IOException e) {
            throw new SQLException("a switch's routing is damaged", e);
        }
    }
}
