package org.ibscope.jobs.internal.pairs;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.ibscope.util.InputException;
import org.ibscope.util.UserFiles;

/**
 * The results of a test of pairs.
 *
 * @param span the options that select the test's time, if the script of {@code pairs} noted it
 */
public record PairFile(List<PairResult> results, Optional<String> span) {
    private static final int MOST_LINES = 1_000_000;
    private static final Pattern SPAN = Pattern.compile("(?m)^# Ran: (--since [\\dTZ:-]+ --until [\\dTZ:-]+)");

    /** Refuses a file that is neither a table nor the output of perftest, or has no result. */
    public static PairFile read(Path file) {
        String text = UserFiles.text(UserFiles.read(file));
        List<String> lines = text.lines().limit(MOST_LINES + 1).toList();
        if (lines.size() > MOST_LINES) {
            throw new InputException(file + " has more than " + MOST_LINES + " lines");
        }
        List<PairResult> results =
                PerftestOutput.matches(text) ? PerftestOutput.read(file, lines) : PairTable.read(file, lines);
        if (results.stream().noneMatch(PairResult::wasRun)) {
            throw new InputException(file + " has no pair with a result");
        }
        return new PairFile(
                results, SPAN.matcher(text).results().map(each -> each.group(1)).findFirst());
    }
}
