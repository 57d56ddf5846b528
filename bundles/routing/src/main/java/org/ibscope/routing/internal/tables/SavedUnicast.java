package org.ibscope.routing.internal.tables;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.ibscope.mad.Guid;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.jspecify.annotations.Nullable;

/** A unicast table in a file. */
final class SavedUnicast extends SavedTable {
    private static final String OWNER = "portguid 0x";

    /** A short heading can claim 48 KiB. It gets them once this many entries bear it out, or its switch is found. */
    private static final int EARNEST = 256;

    private final List<Consumer<UnicastTable>> pending = new ArrayList<>();
    private @Nullable UnicastTable table;
    private final Map<Integer, Guid> owners;

    /** @param owners gets the port GUID that an entry names for its LID, unless it has one */
    SavedUnicast(Heading heading, Map<Integer, Guid> owners) {
        super(heading);
        this.owners = owners;
    }

    UnicastTable table() {
        if (table == null) {
            table = new UnicastTable(heading.last());
            for (Consumer<UnicastTable> change : pending) {
                change.accept(table);
            }
            pending.clear();
        }
        return table;
    }

    private void change(Consumer<UnicastTable> change) {
        if (table == null && pending.size() < EARNEST) {
            pending.add(change);
        } else {
            change.accept(table());
        }
    }

    /** No regular expression here: a large fabric has ten million of these lines. */
    @Override
    boolean entry(int lid, String rest) {
        String text = rest.stripLeading();
        // All three digits, or a line that was cut would name another port.
        if (text.length() < 3 || (text.length() > 3 && text.charAt(3) != ' ')) {
            return false;
        }
        try {
            int port = Integer.parseUnsignedInt(text, 0, 3, 10);
            if (port > LinearForwardingTable.NO_PORT) {
                return false;
            }
            change(ports -> ports.set(lid, port));
            int at = text.length() < OWNER.length() || owners.containsKey(lid)
                    ? -1
                    : text.toLowerCase(Locale.ROOT).indexOf(OWNER);
            if (at >= 0 && text.length() > at + OWNER.length() + 16) {
                owners.put(
                        lid, new Guid(Long.parseUnsignedLong(text, at + OWNER.length(), at + OWNER.length() + 16, 16)));
            }
            return true;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    @Override
    void doubt(int first, int last) {
        change(ports -> ports.doubt(first, last));
    }
}
