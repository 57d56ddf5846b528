package org.ibscope.mad;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** A global identifier: a subnet prefix and a port GUID, written like an IPv6 address. */
public record Gid(long prefix, Guid guid) {
    public static final long DEFAULT_PREFIX = 0xfe80000000000000L;

    private static final int GROUPS = 8;

    /** From its 16 bytes. */
    public static Gid of(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return new Gid(buffer.getLong(), new Guid(buffer.getLong()));
    }

    public static Gid parse(String text) {
        try {
            if (!text.matches("[\\p{XDigit}:.]+") || !text.contains(":")) {
                throw new UnknownHostException(text);
            }
            // In brackets it can only be a literal, so no name is looked up.
            byte[] bytes = InetAddress.getAllByName("[" + text + "]")[0].getAddress();
            // Java shortens ::ffff:a.b.c.d to its last four bytes.
            return bytes.length == 16
                    ? of(bytes)
                    : of(ByteBuffer.allocate(16)
                            .putLong(0)
                            .putInt(0xffff)
                            .put(bytes)
                            .array());
        } catch (UnknownHostException e) {
            throw new InputException("GID " + Text.quote(text) + " is not written like fe80::2:c903:0:1", e);
        }
    }

    public byte[] bytes() {
        return ByteBuffer.allocate(16).putLong(prefix).putLong(guid.value()).array();
    }

    /** With the first longest run of zero groups as {@code ::}, as inet_ntop writes it. */
    @Override
    public String toString() {
        ByteBuffer buffer = ByteBuffer.wrap(bytes());
        List<String> groups = new ArrayList<>();
        int longest = 1;
        int end = -1;
        for (int i = 0, run = 0; i < GROUPS; i++) {
            char group = buffer.getChar();
            groups.add(Integer.toHexString(group));
            run = group == 0 ? run + 1 : 0;
            if (run > longest) {
                longest = run;
                end = i + 1;
            }
        }
        return end < 0
                ? String.join(":", groups)
                : String.join(":", groups.subList(0, end - longest)) + "::"
                        + String.join(":", groups.subList(end, GROUPS));
    }
}
