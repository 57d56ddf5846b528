package org.ibscope.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Fuzzing is no part of the build. This only keeps its targets able to run. */
class SeedsIT {
    static Set<String> targets() {
        return Target.ALL.keySet();
    }

    @ParameterizedTest
    @MethodSource("targets")
    void aTargetTakesItsFirstSeed(String name) {
        Target target = Target.ALL.get(name);
        byte[] seed = target.seeds().get().findFirst().orElseThrow();
        assertThatCode(() -> {
                    if (name.endsWith("-edits")) {
                        target.take(seed);
                    } else {
                        target.reader().accept(seed);
                    }
                })
                .doesNotThrowAnyException();
    }

    @Test
    void theSamplesAreOfAWholeFabric() {
        assertThat(new Product().run("routes --json --from topology --routes tables"))
                .contains("\"complete\": true");
        assertThat(new Product().run("check --json --from snapshot"))
                .contains("\"complete\": true", "SymbolErrorCounter");
    }
}
