package org.ibscope.itests;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A Markdown file of the manual. {@link ManualIT} runs each command in its blocks of code that needs no fabric. The lines
 * after "$ COMMAND" must be in that command's output, in order, and "..." stands for any text or any lines. An HTML
 * comment just before a block changes how it is tested:
 *
 * <ul>
 *   <li>"Sample of: COMMAND": the block's output comes from this command, which the reader need not see.
 *   <li>"Numbers vary.": numbers are not compared, except those of ports and those in names.
 *   <li>"File: NAME": the block is saved under this name, for the page's later commands.
 * </ul>
 */
record ManualPage(Path file, String text) {
    /** Its comments, and then either a fenced block or an indented one. */
    private static final Pattern BLOCK = Pattern.compile(
            "^((?: *<!--.*-->\\n)*)(?: *```.*\\n((?s:.*?))^ *```$|(?<=\\n\\n)((?: {4}.*\\n)+))", Pattern.MULTILINE);

    /** A block of code, with its lines stripped. */
    record Block(String comments, List<String> lines) {
        /** The rest of the comment that begins with this label. */
        Optional<String> comment(String label) {
            return found("<!-- " + Pattern.quote(label) + " ?(.*?) ?-->", comments)
                    .findFirst();
        }
    }

    static ManualPage read(Path file) {
        try {
            return new ManualPage(file, Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<ManualPage> all() throws IOException {
        try (Stream<Path> docs = Files.walk(Outcome.ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(Outcome.ROOT.resolve("README.md")), docs.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .map(ManualPage::read)
                    .toList();
        }
    }

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        for (Matcher block = BLOCK.matcher(text); block.find(); ) {
            String code = block.group(2) == null ? block.group(3) : block.group(2);
            blocks.add(new Block(block.group(1), code.lines().map(String::strip).toList()));
        }
        return blocks;
    }

    /** The targets of its links and pictures, except those on the web. */
    List<String> links() {
        return found("]\\(([^)\\s]+)\\)", prose())
                .filter(target -> !target.contains("://"))
                .toList();
    }

    /** As GitHub makes them from the headings. */
    List<String> anchors() {
        return found("(?m)^#+ (.*)", prose())
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private String prose() {
        return BLOCK.matcher(text).replaceAll("");
    }

    /** The first group of each match. */
    static Stream<String> found(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
    }

    @Override
    public String toString() {
        return Outcome.ROOT.relativize(file).toString();
    }
}
