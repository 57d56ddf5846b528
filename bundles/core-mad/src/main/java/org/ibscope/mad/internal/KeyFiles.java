package org.ibscope.mad.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.util.InputException;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;

/**
 * What a subnet manager's cache folder says of each port, by port GUID. An error never repeats any part of a line,
 * since that may be a key.
 */
final class KeyFiles {
    static final String M_KEYS = "guid2mkey", VENDOR_KEYS = "guid2vskey", NEIGHBORS = "neighbors", LIDS = "guid2lid";

    /** Without 0x, the subnet manager would read the digits as decimal or octal. */
    private static final String HEX = "0[xX](\\p{XDigit}{1,16})", PORT = HEX + ":([0-9]{1,3})";

    private static final Pattern KEY_LINE = Pattern.compile(HEX + " +" + HEX),
            NEIGHBOR_LINE = Pattern.compile(PORT + " +" + PORT),
            LID_LINE = Pattern.compile(HEX + " +" + HEX + " +" + HEX);

    /** With an LMC of 7. */
    private static final int MOST_LIDS = 128;

    private record Exit(Guid guid, int port) {}

    final Path folder;
    final Map<Guid, Long> mKeys = new HashMap<>();
    final Map<Guid, Long> vendorKeys = new HashMap<>();
    private final Map<Exit, Guid> neighbors = new HashMap<>();

    /** Null for a LID that two ports claim: the file also keeps ports that have left. */
    private final Map<Lid, @Nullable Guid> owners = new HashMap<>();

    KeyFiles(Path folder) {
        this.folder = folder;
        if (Files.isRegularFile(folder)) {
            throw new InputException(folder + " is a file; --keys takes the folder that holds " + M_KEYS);
        }
        readKeys(M_KEYS, mKeys);
        // Only NVIDIA's subnet manager writes this one.
        if (!Files.notExists(folder.resolve(VENDOR_KEYS))) {
            readKeys(VENDOR_KEYS, vendorKeys);
        }
        if (mKeys.isEmpty() && vendorKeys.isEmpty()) {
            throw new InputException(folder.resolve(M_KEYS) + " lists no port; has the subnet manager run?");
        }
        read(NEIGHBORS, NEIGHBOR_LINE, "0xGUID:PORT 0xGUID:PORT", this::addNeighbor);
        if (!Files.notExists(folder.resolve(LIDS))) {
            read(LIDS, LID_LINE, "0xGUID 0xFIRST_LID 0xLAST_LID", this::addLids);
        }
    }

    /** The port at the other end of a cable, or null if the subnet manager has not seen one there. */
    @Nullable
    Guid behind(Guid guid, int port) {
        return neighbors.get(new Exit(guid, port));
    }

    @Nullable
    Guid owner(Lid lid) {
        return owners.get(lid);
    }

    private void read(String name, Pattern form, String expected, Consumer<Matcher> entry) {
        UserFiles.eachLine(folder.resolve(name), line -> {
            Matcher fields = form.matcher(line);
            if (!fields.matches()) {
                throw new InputException("expected '" + expected + "', with up to 16 hex digits after each 0x");
            }
            entry.accept(fields);
        });
    }

    private void readKeys(String name, Map<Guid, Long> keys) {
        read(name, KEY_LINE, "0xGUID 0xKEY", fields -> {
            long key = hex(fields, 2);
            Long earlier = keys.put(new Guid(hex(fields, 1)), key);
            if (earlier != null && earlier != key) {
                throw new InputException("an earlier line gives this port another key");
            }
        });
    }

    private void addNeighbor(Matcher fields) {
        int port = Integer.parseInt(fields.group(2));
        if (Math.max(port, Integer.parseInt(fields.group(4))) > 255) {
            throw new InputException("a port number is above 255");
        }
        Guid peer = new Guid(hex(fields, 3));
        Guid earlier = neighbors.put(new Exit(new Guid(hex(fields, 1)), port), peer);
        if (earlier != null && !earlier.equals(peer)) {
            throw new InputException("an earlier line gives this port another neighbor");
        }
    }

    private void addLids(Matcher fields) {
        long first = hex(fields, 2);
        long last = hex(fields, 3);
        if (first < 0 || last < first || last > 0xffff || last - first >= MOST_LIDS) {
            throw new InputException("these are not the first and the last LID of one port");
        }
        Guid guid = new Guid(hex(fields, 1));
        for (int value = (int) first; value <= last; value++) {
            Lid lid = new Lid(value);
            owners.put(lid, owners.containsKey(lid) && !guid.equals(owners.get(lid)) ? null : guid);
        }
    }

    private static long hex(Matcher fields, int group) {
        return Long.parseUnsignedLong(fields.group(group), 16);
    }
}
