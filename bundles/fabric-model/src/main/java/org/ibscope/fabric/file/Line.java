package org.ibscope.fabric.file;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.util.Text;

/**
 * A line of a saved topology, freed of what a terminal or a stray warning added.
 *
 * @param unfinished whether the file ends within it
 */
record Line(int number, String text, boolean unfinished) {
    /** Far more than two descriptions take. It also bounds the time that a pattern can spend on a line. */
    private static final int MAX_LENGTH = 2000;

    private static final Pattern ESCAPES =
            Pattern.compile("\\e(?:\\[[0-9;?]*[ -/]*[@-~]|\\][^\\a\\e]*(?:\\a|\\e\\\\)|[(=>][A-Z]?)");

    /** With 2>&1 a warning lands wherever the output's buffer happened to end, which is often within a line. */
    private static final Pattern WARNING = Pattern.compile(
            "ibwarn: \\[\\d+\\] |(?:src/|\\.{0,2}/(?:[\\w.+~-]+/){0,12}?libibnetdisc/|libibnetdisc/)\\w+\\.c:\\d+; ");

    /** The lines that are not blank. */
    static List<Line> split(String content) {
        String[] raw = content.split(content.indexOf('\n') < 0 ? "\r" : "\n", -1);
        List<Line> lines = new ArrayList<>();
        String interrupted = "";
        for (int i = 0; i < raw.length; i++) {
            String text = cut(raw[i]);
            if (text.indexOf('\033') >= 0) {
                text = ESCAPES.matcher(text).replaceAll("");
            }
            if (text.contains("ibwarn: ") || text.contains(".c:")) {
                Matcher warning = WARNING.matcher(text);
                if (warning.find()) {
                    interrupted = cut(interrupted + text.substring(0, warning.start()));
                    continue;
                }
            }
            text = Text.printable((interrupted + text).replace('\t', ' ').replace('\u00a0', ' '))
                    .strip();
            interrupted = "";
            if (!text.isEmpty()) {
                lines.add(new Line(i + 1, text, i == raw.length - 1));
            }
        }
        return lines;
    }

    private static String cut(String text) {
        return text.substring(0, Math.min(text.length(), MAX_LENGTH));
    }
}
