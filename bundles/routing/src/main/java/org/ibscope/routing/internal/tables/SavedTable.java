package org.ibscope.routing.internal.tables;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.mad.Guid;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** One table in a file, read a line at a time. It knows whether it came whole. */
abstract class SavedTable {
    private static final Pattern TRAILER =
            Pattern.compile("(\\d{1,9}) +(?:valid +)?m?lids +dumped\\b.*", Pattern.CASE_INSENSITIVE);

    /**
     * A table's first line.
     *
     * @param where the file and the line
     * @param counted whether its last line counts the entries; in OpenSM's dump that gives the top LID
     */
    record Heading(Guid guid, int first, int last, String where, boolean counted) {}

    final Heading heading;
    private int entries;
    private int lastEntry;
    private boolean ended;
    private @Nullable String flaw;

    SavedTable(Heading heading) {
        this.heading = heading;
        lastEntry = heading.first - 1;
    }

    /** Takes an entry, given what follows its LID. False if that makes no sense. */
    abstract boolean entry(int lid, String rest);

    /** Marks a range of LIDs as not known. */
    abstract void doubt(int first, int last);

    /** Takes any line that is no entry. */
    void other(String line) {
        Matcher trailer = TRAILER.matcher(line);
        if (trailer.matches()) {
            ended = true;
            if (heading.counted && Integer.parseInt(trailer.group(1)) != entries) {
                damaged("it has " + Text.count(entries, "entry") + ", but its last line counts " + trailer.group(1));
            }
        }
    }

    final void take(int lid, String rest, int line) {
        if (lid > lastEntry && lid <= heading.last && entry(lid, rest)) {
            entries++;
            lastEntry = lid;
        } else {
            damaged("line " + line + " is garbled or out of order");
        }
    }

    final boolean ended() {
        return ended;
    }

    final void damaged(String how) {
        if (flaw == null) {
            flaw = how;
            doubt(heading.first, heading.last);
        }
    }

    /** Why it is not whole, or null. It may lack its last line, if no LID up to {@code highestInUse} can have been lost. */
    final @Nullable String flaw(int highestInUse) {
        if (!ended && lastEntry < Math.min(heading.last, highestInUse)) {
            doubt(lastEntry + 1, heading.last);
            return "it breaks off "
                    + (entries == 0 ? "before its first entry" : "after LID 0x" + Integer.toHexString(lastEntry));
        }
        return flaw;
    }
}
