package org.ibscope.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Reads the fuzzer's bytes as edits of a sound file's values and records. Random bytes seldom get past the syntax, and so
 * seldom reach the code that trusts what was parsed.
 */
final class Edits {
    private static final int EDIT_BYTES = 5, MAX_EDITS = 12;

    /** Any word but the name of a JSON member. */
    private static final Pattern VALUE = Pattern.compile("\\w++(?!\": ?[\"\\[{\\w])");

    private static final Pattern OBJECT = Pattern.compile("\\{[^{}]*+(?:\\{[^{}]*+}[^{}]*+)*+},");
    private static final Pattern LINE = Pattern.compile(".*\n");
    private static final List<String> EXTREMES = List.of(
            "",
            "0",
            "1",
            "2",
            "4",
            "7",
            "15",
            "64",
            "254",
            "255",
            "256",
            "49151",
            "49152",
            "65535",
            "2147483647",
            "9223372036854775807",
            "18446744073709551615",
            "0x0",
            "0xbfff",
            "0xc000",
            "0xffff",
            "0xffffffffffffffff",
            "null",
            "true",
            "[]",
            "\\u001b");

    private Edits() {}

    /** The target, for inputs that name one of its seeds and then edit that. */
    static Target of(Target target) {
        List<String> sound = new ArrayList<>();
        return new Target(() -> LongStream.range(0, 24).mapToObj(Edits::noise), bytes -> {
            if (sound.isEmpty()) {
                target.seeds().get().forEach(seed -> sound.add(new String(seed, UTF_8)));
            }
            if (bytes.length > 0) {
                ByteBuffer in = ByteBuffer.wrap(bytes);
                String text = sound.get((in.get() & 0xff) % sound.size());
                for (int i = 0; i < MAX_EDITS && in.remaining() >= EDIT_BYTES; i++) {
                    text = edit(text, (in.get() & 0xff) % 8, in.getChar(), in.getChar());
                }
                target.reader().accept(text.getBytes(UTF_8));
            }
        });
    }

    private static byte[] noise(long seed) {
        byte[] bytes = new byte[1 + EDIT_BYTES * (1 + (int) seed % 4)];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    private static String edit(String text, int how, int where, int what) {
        List<MatchResult> places = (how > 1 ? VALUE : text.startsWith("{") ? OBJECT : LINE)
                .matcher(text)
                .results()
                .toList();
        if (places.isEmpty()) {
            return text;
        }
        MatchResult place = places.get(where % places.size());
        String old = place.group();
        String fresh = switch (how) {
            case 0 -> "";
            case 1 -> old + old;
            case 2, 3 -> EXTREMES.get(what % EXTREMES.size());
            case 4, 5 -> {
                int at = (what >> 4) % old.length();
                yield old.substring(0, at) + Character.forDigit(what & 15, 16) + old.substring(at + 1);
            }
            default -> {
                // What stands behind the same few signs elsewhere is a value of the same kind.
                int lead = Math.min(place.start(), how == 6 ? 5 : 1);
                List<MatchResult> kin = places.stream()
                        .filter(other -> text.regionMatches(other.start() - lead, text, place.start() - lead, lead))
                        .toList();
                yield kin.get(what % kin.size()).group();
            }
        };
        int quote = fresh.equals("null") && text.startsWith('"' + old + '"', place.start() - 1) ? 1 : 0;
        return text.substring(0, place.start() - quote) + fresh + text.substring(place.end() + quote);
    }
}
