package org.ibscope.util;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTablesTest {

    private static String expanded(String text) {
        return Json.object()
                .put("all", JsonInput.parse(Path.of("saved"), text).get("all").copy())
                .line();
    }

    private static String text(Random random) {
        return "0000000000".substring(random.nextInt(3)) + random.nextInt(12) + "0".repeat(5 + random.nextInt(3));
    }

    private static @Nullable Object cell(Random random, int kind, int depth) {
        return switch (kind) {
            case 0 -> random.nextInt(3);
            case 1 -> text(random);
            case 2 ->
                Stream.generate(() -> text(random)).limit(random.nextInt(4)).toList();
            case 3 -> random.nextBoolean() ? null : Json.object().put("a", random.nextBoolean());
            case 4 -> List.of(List.of("", "\u00e9", "\ud83d\ude00\"").get(random.nextInt(3)));
            case 5 -> random.nextDouble();
            case 6 -> depth > 0 ? List.of() : rows(random, depth + 1);
            default -> cell(random, random.nextInt(7), depth);
        };
    }

    /** Columns of each kind, which repeat more or less, and now and then a row that is unlike the rest. */
    private static List<Json> rows(Random random, int depth) {
        int[] kinds = random.ints(1 + random.nextInt(4), 0, 8).toArray();
        @Nullable Object[] cells = new Object[kinds.length];
        int stays = 1 + random.nextInt(4);
        List<Json> rows = new ArrayList<>();
        for (int left = random.nextInt(depth == 0 ? 90 : 24); left > 0; left--) {
            Json row = Json.object();
            for (int column = 0; column < kinds.length; column++) {
                if (rows.isEmpty() || random.nextInt(stays) == 0) {
                    cells[column] = cell(random, kinds[column], depth);
                }
                row.put("c" + column, cells[column]);
            }
            rows.add(random.nextInt(300) == 0 ? row.put("odd", 1) : row);
        }
        return rows;
    }

    @Property(tries = 200, seed = "1")
    void aListComesBackAsItWas(@ForAll long seed) {
        Json json = Json.object().put("all", rows(new Random(seed), 0));
        assertThat(expanded(json.packed().line())).isEqualTo(json.line());
    }

    @Property(tries = 400, seed = "2")
    void damageIsRefusedByNameOrReadButNeverCrashes(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(
                Json.object().put("all", rows(random, 0)).packed().line());
        int at = random.nextInt(text.length());
        text.replace(
                at,
                at + random.nextInt(3),
                List.of("", "9", "99", "null", "[]", "-").get(random.nextInt(6)));
        assertThat(Stream.ofNullable(catchThrowable(() -> expanded(text.toString()))))
                .allSatisfy(thrown ->
                        assertThat(thrown).isInstanceOf(InputException.class).hasMessageStartingWith("saved"));
    }

    @Test
    void whatRepeatsIsWrittenOnce() {
        Json json = Json.object()
                .put(
                        "all",
                        IntStream.range(0, 1000).mapToObj(row -> Json.object().put("up", row < 900)));
        assertThat(json.packed().line())
                .isEqualTo("{'all':{'$rows':1000,'$columns':{'up':{'repeat':[true,false],'times':[900,100]}}}}"
                        .replace('\'', '"'));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[1]",
                "[1,2,3]",
                "{'repeat':[1],'times':[3]}",
                "{'repeat':[1,2],'times':[0,2]}",
                "{'edits':[0,'a',0,1,'b',1]}",
                "{'zip':[['a']]}",
                "7"
            })
    void aColumnThatDoesNotFitIsNamed(String column) {
        assertThatThrownBy(() -> expanded(("{'all':{'$rows':2,'$columns':{'lid':" + column + "}}}").replace('\'', '"')))
                .hasMessageContainingAll("saved, at all: the column", "lid");
    }

    @Test
    void tooManyRowsAreRefusedAtOnce() {
        assertThatThrownBy(() -> expanded("{\"all\":{\"$rows\":2000000000,\"$columns\":{}}}"))
                .hasMessageContaining("16,000,000 rows");
    }
}
