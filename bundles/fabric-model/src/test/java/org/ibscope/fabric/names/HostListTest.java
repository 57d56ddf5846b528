package org.ibscope.fabric.names;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.Test;

class HostListTest {

    @Property(seed = "1", tries = 300)
    void expandingGivesTheNamesBack(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> stems = List.of("n", "n-", "r1n", "", "n0", "n9999999999999999");
        List<String> names = new ArrayList<>();
        for (int i = random.nextInt(200); i >= 0; i--) {
            String number =
                    ("%0" + (1 + random.nextInt(3)) + "d").formatted(random.nextInt(15) + 90 * random.nextInt(2));
            names.add(
                    random.nextInt(30) == 0
                            ? "n"
                            : stems.get(random.nextInt(stems.size())) + number + (random.nextInt(9) == 0 ? "a" : ""));
        }
        String list = HostList.compress(names);
        assertThat(HostList.expand(list)).containsExactlyInAnyOrderElementsOf(new HashSet<>(names));
        Collections.shuffle(names, random);
        assertThat(HostList.compress(names)).isEqualTo(list);
    }

    @Test
    void manyListsShareOneLimit() {
        HostList.Union union = new HostList.Union();
        union.add("n[1-199999]");
        assertThatThrownBy(() -> union.add("n[1-199999]")).hasMessageContaining("more than 200,000");
        assertThatThrownBy(() -> HostList.expand("n[1-90000] ".repeat(5000))).hasMessageContaining("more than 200,000");
    }

    @Test
    void rangesAreAsLongAsThePaddingAllows() {
        assertThat(HostList.compress(List.of("n10", "n9", "n", "m099", "m100", "m098", "m7", "k01", "n12")))
                .isEqualTo("k01,m[7,098-100],n,n[9-10,12]");
    }

    @Test
    void aNameMayHaveSeveralRanges() {
        assertThat(HostList.expand("gpu[008-010,070],login1 r[1-2]n[9-10]-ib,login1"))
                .containsExactly(
                        "gpu008", "gpu009", "gpu010", "gpu070", "login1", "r1n9-ib", "r1n10-ib", "r2n9-ib", "r2n10-ib");
    }

    @Test
    void whatIsNoListIsRefused() {
        for (String list : List.of(
                "n[1-2", "n1]", "n[[1]]", "n[]", "n[3-1]", "n[a-c]", "n[1,]", "n[0-99999999999]", "n[1-999][1-999]")) {
            assertThatThrownBy(() -> HostList.expand(list))
                    .as(list)
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining(list);
        }
    }
}
