package org.ibscope.mellanox.internal;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/**
 * A release that devices should run.
 *
 * @param board empty for all boards whose releases have the same first number, which names the chip
 */
record FirmwareTarget(String board, List<Long> release) {
    static final String LABEL = "[BOARD=]RELEASE",
            HELP =
                    "The firmware that devices should run, such as 31.2014.2084. Without BOARD, it holds for all whose release has the same first number. It may be repeated.";

    private static final Pattern FORM = Pattern.compile("(?:([^=\\s]+)\\s*=\\s*)?(\\d{1,9}(?:[._]\\d{1,9}){2})");

    static FirmwareTarget parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new InputException(Text.quote(text)
                    + " is not a firmware release such as 31.2014.2084, or MT_0000000579=31.2014.2084");
        }
        return new FirmwareTarget(
                parts.group(1) == null ? "" : parts.group(1),
                Stream.of(parts.group(2).split("[._]", -1)).map(Long::valueOf).toList());
    }

    boolean appliesTo(String other, Set<List<Long>> running) {
        return board.isEmpty()
                ? running.stream().anyMatch(each -> each.get(0).equals(release.get(0)))
                : board.equalsIgnoreCase(other);
    }

    @Override
    public String toString() {
        return (board.isEmpty() ? "" : Text.printable(board) + "=") + GeneralInfo.release(release);
    }
}
