package org.ibscope.routing.internal.tables;

import java.util.Locale;
import java.util.regex.Pattern;

/** A multicast table in a file: a grid of marks, or with {@code -n} masks in hex. */
final class SavedMulticast extends SavedTable {
    /** How many blanks lie between an entry's MLID and the column of port 0. */
    private static final int MARGIN = 6;

    private static final Pattern MASKS = Pattern.compile("(\\p{XDigit}{4}){1,16}");

    final MulticastTable table = new MulticastTable();
    private boolean hasMasks;

    SavedMulticast(Heading heading) {
        super(heading);
    }

    @Override
    void other(String line) {
        hasMasks |= line.toLowerCase(Locale.ROOT).contains("port mask");
        super.other(line);
    }

    @Override
    boolean entry(int mlid, String rest) {
        if (hasMasks) {
            String masks = rest.strip();
            boolean sound = MASKS.matcher(masks).matches();
            for (int at = 0; sound && at < masks.length(); at += 4) {
                table.add(mlid, at / 4, Integer.parseInt(masks, at, at + 4, 16));
            }
            return sound;
        }
        for (int at = 0; at < rest.length(); at++) {
            if (Character.toLowerCase(rest.charAt(at)) == 'x'
                    && at >= MARGIN
                    && at <= MARGIN + 2 * 255
                    && at % 2 == 0) {
                table.add(mlid, (at - MARGIN) / 2);
            } else if (rest.charAt(at) != ' ') {
                return false;
            }
        }
        return true;
    }

    @Override
    void doubt(int first, int last) {
        table.doubt(first, last);
    }
}
