package org.ibscope.support.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Pseudonyms for names. Checks go by which names share words, by their shape and by their order. So each word or number becomes a
 * random one of the same length, the same wherever it stands, and they sort as before. Punctuation and makers' words stay.
 */
final class NameScrambler {
    /** What tells an adapter's number, a chip's place in its switch, or that a node has no name. */
    private static final String MAKERS = "^MF\\d(?=;)|(?<=:)M?(?:QM|SB|CS|SX|Q)\\d{4}(?=/)|(?<=/)[LSU]\\d{1,2}"
            + "|mlx\\d_\\d{1,4}|HCA(?:-\\d{1,4})?|MT\\d{4,5}(?= (?:ConnectX|InfiniHost|BlueField))"
            + "|(?:ConnectX|BlueField|Quantum)(?:-?\\d)?|InfiniHost(?:III)?(?:Ex|Lx)?|Switch(?:IB|X)|Mellanox|NVIDIA|Technologies|InfiniBand"
            + "|Aggregation Node|localhost";

    private static final Pattern WORD = Pattern.compile("(?i)(?:" + MAKERS + ")(?![a-z\\d])|([a-z]+|\\d+|\\P{ASCII}+)");

    /** Characters that may stand for each other. Hex digits stay such, since a cloud's hosts are known by them. None takes more bytes. */
    private record Range(int first, int last) {
        static Range of(String before, int character) {
            if (character <= '9') {
                return !before.isEmpty()
                        ? new Range('0', '9')
                        : character == '0' ? new Range('0', '0') : new Range('1', '9');
            }
            if (character <= 'z') {
                return character <= 'f' ? new Range('a', 'f') : new Range('g', 'z');
            }
            return character < 0x800 ? new Range(0x250, 0x2af) : new Range(0x4e00, 0x9fa5);
        }
    }

    private record Fork(String before, Range range) {}

    /** By a word's beginning, what stands for its last character. */
    private final Map<String, Integer> substitutes = new HashMap<>();

    NameScrambler(Collection<String> names, Random random) {
        Map<Fork, SortedSet<Integer>> forks = new HashMap<>();
        names.stream()
                .flatMap(name -> WORD.matcher(name).results())
                .filter(word -> word.group(1) != null)
                .map(MatchResult::group)
                .distinct()
                .forEach(word -> {
                    StringBuilder before = new StringBuilder();
                    word.codePoints().map(Character::toLowerCase).forEach(character -> {
                        String text = before.toString();
                        forks.computeIfAbsent(new Fork(text, Range.of(text, character)), unused -> new TreeSet<>())
                                .add(character);
                        before.appendCodePoint(character);
                    });
                });
        forks.forEach((fork, characters) -> {
            List<Integer> all = new ArrayList<>(IntStream.rangeClosed(fork.range.first, fork.range.last)
                    .boxed()
                    .toList());
            Collections.shuffle(all, random);
            List<Integer> chosen =
                    all.stream().limit(characters.size()).sorted().toList();
            int next = 0;
            for (int character : characters) {
                substitutes.put(fork.before + Character.toString(character), chosen.get(next++ % chosen.size()));
            }
        });
    }

    /** Of a name that it was not made with, the unknown characters become x. */
    String scrambled(String name) {
        return WORD.matcher(name)
                .replaceAll(
                        word -> Matcher.quoteReplacement(word.group(1) == null ? word.group() : word(word.group())));
    }

    private String word(String word) {
        StringBuilder before = new StringBuilder(), result = new StringBuilder();
        word.codePoints().forEach(character -> {
            int other = substitutes.getOrDefault(
                    before.appendCodePoint(Character.toLowerCase(character)).toString(), (int) 'x');
            result.appendCodePoint(character >= 'A' && character <= 'Z' ? Character.toUpperCase(other) : other);
        });
        return result.toString();
    }
}
