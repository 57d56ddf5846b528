package org.ibscope.routing.internal.tables;

import java.util.Map;
import org.ibscope.mad.Guid;
import org.ibscope.mad.smp.LinearForwardingTable;

/** A unicast table in a file. */
final class SavedUnicast extends SavedTable {
    private static final String OWNER = "portguid 0x";

    private final UnicastTable table;
    private final Map<Integer, Guid> owners;

    /** @param owners gets the port GUID that an entry names for its LID, unless it has one */
    SavedUnicast(Heading heading, Map<Integer, Guid> owners) {
        super(heading);
        this.owners = owners;
        table = new UnicastTable(heading.last());
    }

    UnicastTable table() {
        return table;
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
            table.set(lid, port);
            int at = owners.containsKey(lid) ? -1 : text.indexOf(OWNER);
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
        table.doubt(first, last);
    }
}
