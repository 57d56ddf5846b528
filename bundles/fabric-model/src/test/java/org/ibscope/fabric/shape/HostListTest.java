package org.ibscope.fabric.shape;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class HostListTest {
    private static final Pattern ITEM = Pattern.compile("([^,\\[]*)\\[([^]]*)]|[^,\\[]+");

    private static List<String> expand(String list) {
        List<String> names = new ArrayList<>();
        for (Matcher item = ITEM.matcher(list); item.find(); ) {
            if (item.group(2) == null) {
                names.add(item.group());
                continue;
            }
            for (String range : item.group(2).split(",", -1)) {
                String[] ends = range.split("-", -1);
                for (long n = Long.parseLong(ends[0]); n <= Long.parseLong(ends[ends.length - 1]); n++) {
                    names.add(item.group(1) + ("%0" + ends[0].length() + "d").formatted(n));
                }
            }
        }
        return names;
    }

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
        assertThat(expand(list)).containsExactlyInAnyOrderElementsOf(new HashSet<>(names));
        Collections.shuffle(names, random);
        assertThat(HostList.compress(names)).isEqualTo(list);
    }

    @Test
    void rangesAreAsLongAsThePaddingAllows() {
        assertThat(HostList.compress(List.of("n10", "n9", "n", "m099", "m100", "m098", "m7", "k01", "n12")))
                .isEqualTo("k01,m[7,098-100],n,n[9-10,12]");
    }
}
