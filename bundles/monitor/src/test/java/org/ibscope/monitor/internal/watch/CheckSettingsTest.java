package org.ibscope.monitor.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.Test;

class CheckSettingsTest {
    private final List<String> notes = new ArrayList<>();

    /** Each reading finds the next of these. */
    private CheckSettings settings(boolean repeatable, String... contents) {
        Iterator<String> next = List.of(contents).iterator();
        return new CheckSettings(
                () -> {
                    String content = next.next();
                    if (content.equals("bad")) {
                        throw new InputException("line 1 is bad");
                    }
                    return Snapshot.of(new FabricBuilder().build()).with(String.class, content);
                },
                () -> repeatable,
                notes::add);
    }

    private static Stream<String> scans(CheckSettings settings, int count) {
        return Stream.generate(() -> settings.readAgain().get(String.class).orElseThrow())
                .limit(count);
    }

    @Test
    void anEditTakesEffectAndABadOneIsToldOnce() {
        assertThat(scans(settings(true, "old", "bad", "bad", "new"), 4)).containsExactly("old", "old", "old", "new");
        assertThat(notes).containsExactly("line 1 is bad; serve goes on with what it read before");
    }

    @Test
    void aPipeIsReadOnce() {
        assertThat(scans(settings(false, "all", ""), 2)).containsExactly("all", "all");
    }
}
