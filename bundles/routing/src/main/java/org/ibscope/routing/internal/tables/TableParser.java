package org.ibscope.routing.internal.tables;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;

/** Finds the tables in what ibroute, dump_fts, OpenSM or ibdiagnet wrote. Text between tables is ignored. */
final class TableParser {
    private static final Pattern HEADING = Pattern.compile(
            "(Unicast +lids|Multicast +mlids) +\\[(0x\\p{XDigit}{1,4}|\\d{1,5})-(0x\\p{XDigit}{1,4}|\\d{1,5})] +of +switch .{0,400}? guid +(0x\\p{XDigit}{16}) +\\(",
            Pattern.CASE_INSENSITIVE);

    /** "0x0001". */
    private static final int LID_LENGTH = 6;

    /** Four times the longest table. A file that goes on for so long without a heading is something else. */
    private static final int PATIENCE = 200_000;

    final List<SavedUnicast> unicast = new ArrayList<>();
    final List<SavedMulticast> multicast = new ArrayList<>();

    /** The port that the tables name for each LID. */
    final Map<Integer, Guid> owners = new TreeMap<>();

    private @Nullable SavedTable open;
    private @Nullable FdbsTable gathering;
    private int headingLine;

    /** Reads one more file. */
    void read(Path file) {
        open = null;
        headingLine = 0;
        UserFiles.streamLines(file, (line, number) -> take(file, line, number));
        endFdbs();
    }

    private void endFdbs() {
        if (gathering != null) {
            unicast.add(gathering.end(owners));
            gathering = null;
        }
    }

    private void take(Path file, String line, int number) {
        if (number - headingLine > PATIENCE) {
            throw new InputException("no forwarding table has begun for " + Text.count(PATIENCE, "line"));
        }
        SavedTable table = open == null || open.ended() ? null : open;
        if (line.regionMatches(true, 0, "0x", 0, 2)) {
            String rest = line.substring(Math.min(LID_LENGTH, line.length()));
            if (gathering != null) {
                gathering.take(lid(line), rest, number);
            } else if (table != null) {
                table.take(lid(line), rest, number);
            }
            return;
        }
        Matcher heading = HEADING.matcher(line);
        Matcher fdbs = FdbsTable.HEADING.matcher(line);
        if (fdbs.find()) {
            endFdbs();
            headingLine = number;
            open = null;
            gathering = new FdbsTable(Guid.parse(fdbs.group(1)), file + ", line " + number);
        } else if (heading.find()) {
            endFdbs();
            headingLine = number;
            begin(heading, file + ", line " + number);
        } else if (table != null) {
            table.other(line);
        }
    }

    private static int lid(String line) {
        try {
            return line.length() < LID_LENGTH ? -1 : Integer.parseUnsignedInt(line, 2, LID_LENGTH, 16);
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    private void begin(Matcher line, String where) {
        boolean isUnicast = line.group(1).regionMatches(true, 0, "U", 0, 1);
        int lowest = isUnicast ? 0 : MftRecord.FIRST_MLID;
        SavedTable.Heading heading = new SavedTable.Heading(
                Guid.parse(line.group(4)),
                Numbers.parseInt("the first LID", line.group(2), lowest, 0xffff),
                Numbers.parseInt("the last LID", line.group(3), 0, isUnicast ? Lid.MAX_UNICAST : 0xffff),
                where,
                line.group(2).regionMatches(true, 0, "0x", 0, 2));
        if (isUnicast) {
            unicast.add(new SavedUnicast(heading, owners));
            open = unicast.get(unicast.size() - 1);
        } else {
            multicast.add(new SavedMulticast(heading));
            open = multicast.get(multicast.size() - 1);
        }
    }
}
