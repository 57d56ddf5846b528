package org.ibscope.itests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.ibscope.itests.ManualPage.Block;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual to the product: its commands run, its samples are real, and its links lead somewhere. */
class ManualIT {
    private static final Pattern NEEDS_NO_FABRIC =
            Pattern.compile("(\\./)?ibscope( .*)? (--demo\\b|itests/|share/examples/).*");

    /** These never end, need the launcher, or have a test of their own. */
    private static final Pattern LEFT_OUT = Pattern.compile(" (serve|--watch|--deploy|--socket|--profile)\\b|\\.gogo");

    /** One that is no part of a name, and not a port's. */
    private static final Pattern NUMBER = Pattern.compile("(?<![\\w.\\[]|port )\\d+([.,]\\d+)*(e-?\\d+)?");

    /** A command, and the lines that the manual shows of its output. */
    private record Example(String command, List<String> shown) {}

    static List<ManualPage> pages() throws IOException {
        return ManualPage.all();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    void commandsRunAndPrintWhatThePageShows(ManualPage page) throws IOException {
        Path folder = Outcome.scratchFolder();
        Map<List<String>, Outcome> outcomes = new HashMap<>();
        for (Block block : page.blocks()) {
            Optional<String> file = block.comment("File:");
            if (file.isPresent()) {
                Files.write(folder.resolve(file.get()), block.lines());
            }
            for (Example example : examples(block)) {
                Outcome outcome = outcomes.computeIfAbsent(
                        arguments(example.command()), words -> InProcess.ibscopeIn(folder, words.toArray()));
                String what = page + ": " + example.command() + "\n" + outcome.out() + outcome.err();
                assertThat(outcome.status()).as("the status of %s", what).isNotEqualTo(2);
                if (example.shown().isEmpty()) {
                    assertThat(outcome.status()).as("the status of %s", what).isIn(0, 1);
                }
                boolean numbersVary = block.comment("Numbers vary.").isPresent();
                assertThat(missing(example.shown(), outcome, numbersVary))
                        .as("the lines that are not in the output of %s", what)
                        .isEmpty();
            }
        }
    }

    @Test
    void theCommandsAreFound() throws IOException {
        List<Example> examples = pages().stream()
                .flatMap(page -> page.blocks().stream())
                .flatMap(block -> examples(block).stream())
                .toList();
        assertThat(examples).filteredOn(example -> example.shown().isEmpty()).hasSizeGreaterThan(10);
        assertThat(examples).filteredOn(example -> !example.shown().isEmpty()).hasSizeGreaterThan(50);
    }

    @Test
    void aSampleMustMatchInItsWordsItsNumbersAndItsOrder() {
        Outcome outcome = new Outcome(0, "leaf01 port 7 has 12 errors\nthe end\n", "");
        assertThat(missing(List.of("leaf01 ... errors", "...", "the end"), outcome, false))
                .isEmpty();
        assertThat(missing(List.of("leaf01 port 7 has 13 errors"), outcome, true))
                .isEmpty();
        assertThat(missing(List.of("leaf01 port 7 has 13 errors"), outcome, false))
                .hasSize(1);
        assertThat(missing(List.of("leaf01 port 8 has 12 errors", "leaf02 port 7 has 12 errors"), outcome, true))
                .hasSize(2);
        assertThat(missing(List.of("the end", "leaf01 ..."), outcome, false)).hasSize(1);
    }

    @Test
    void everyCheckHasASectionThatBeginsWithASample() throws IOException {
        String manual = pages().stream().map(ManualPage::text).collect(joining("\n"));
        List<String> described = ManualPage.found(
                        "(?m)^#+ ([a-z-]+)\\n\\n(?:<!--.*\\n)*```\\n(?:ERROR|WARNING|INFO) \\1: ", manual)
                .toList();
        List<String> checks = InProcess.ibscope("--demo", "check", "--json")
                .json()
                .get("checks")
                .findValuesAsText("id");
        assertThat(described).containsExactlyInAnyOrderElementsOf(checks);
    }

    @Test
    void linksLeadToAFileAndAHeading() throws IOException {
        List<String> broken = new ArrayList<>();
        for (ManualPage page : pages()) {
            for (String link : page.links()) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
                if (!Files.exists(target)
                        || (parts.length == 2
                                && !ManualPage.read(target).anchors().contains(parts[1]))) {
                    broken.add(page + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static List<Example> examples(Block block) {
        Optional<String> hidden = block.comment("Sample of:");
        if (hidden.isPresent()) {
            return List.of(new Example(
                    hidden.get(),
                    block.lines().stream()
                            .filter(line -> !line.startsWith("$ "))
                            .toList()));
        }
        boolean hasPrompts = block.lines().stream().anyMatch(line -> line.startsWith("$ "));
        List<Example> examples = new ArrayList<>();
        for (String line : block.lines()) {
            if (!hasPrompts || line.startsWith("$ ")) {
                examples.add(new Example(line.replaceAll("^\\$ | +# .*", ""), new ArrayList<>()));
            } else if (!examples.isEmpty()) {
                examples.get(examples.size() - 1).shown().add(line);
            }
        }
        return examples.stream()
                .filter(example -> NEEDS_NO_FABRIC.matcher(example.command()).matches()
                        && !LEFT_OUT.matcher(example.command()).find())
                .toList();
    }

    /** The words after "ibscope", split as a shell would. */
    private static List<String> arguments(String command) {
        return ManualPage.found("('[^']*'|\"[^\"]*\"|\\S+)", command)
                .skip(1)
                .map(word -> word.replaceAll("^['\"]|['\"]$", ""))
                .map(word ->
                        word.startsWith("itests/") ? Outcome.ROOT.resolve(word).toString() : word)
                .map(word ->
                        word.startsWith("share/") ? Outcome.HOME.resolve(word).toString() : word)
                .toList();
    }

    /** The shown lines that are neither in standard output, in their order, nor anywhere in standard error. */
    private static List<String> missing(List<String> shown, Outcome outcome, boolean numbersVary) {
        List<String> out =
                outcome.out().lines().map(line -> normal(line, numbersVary)).toList();
        List<String> missing = new ArrayList<>();
        int next = 0;
        for (String line : shown) {
            if (line.isEmpty() || line.equals("...")) {
                continue;
            }
            // A longer row of dots is the padding of a compat tool.
            String regex = Arrays.stream(normal(line, numbersVary).split("(?<!\\.)\\.{3}(?!\\.)", -1))
                    .map(Pattern::quote)
                    .collect(joining(".*"));
            int at = next;
            while (at < out.size() && !out.get(at).matches(regex)) {
                at++;
            }
            if (at < out.size()) {
                next = at + 1;
            } else if (outcome.err()
                    .lines()
                    .noneMatch(each -> normal(each, numbersVary).matches(regex))) {
                missing.add(line);
            }
        }
        return missing;
    }

    private static String normal(String line, boolean numbersVary) {
        String spaced = line.strip().replaceAll("\\s+", " ");
        // The zone is the machine's, so it varies with the time.
        return numbersVary ? NUMBER.matcher(spaced).replaceAll("#").replaceAll("#:#:# \\S+", "#:#:#") : spaced;
    }
}
