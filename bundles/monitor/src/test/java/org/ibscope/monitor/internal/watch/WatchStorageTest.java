package org.ibscope.monitor.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.ibscope.subnet.Subnet;
import org.ibscope.subnet.internal.SubnetStore;
import org.junit.jupiter.api.Test;

class WatchStorageTest extends WatchFixture {
    @Test
    void aFileThatAnyWriterCannotUseIsAFindingAndAMetricForAsLong() throws IOException {
        Path history = status.folder().orElseThrow().resolve("history.db");
        stores.failed(history, "it is damaged");
        sweep(1);
        assertThat(messages()).containsExactly("warning storage: it is damaged");
        assertThat(metrics()).contains("ibscope_storage_ok{file=\"history.db\"} 0");
        stores.worked(history);
        sweep(1);
        assertThat(findings()).isEmpty();
        assertThat(metrics()).contains("ibscope_storage_ok{file=\"history.db\"} 1");
        assertThat(events()).containsExactly("finding-opened", "finding-closed");
        assertThat(events).allMatch(event -> event.subnet().equals("sim0"));
    }

    @Test
    void itCanBeSkippedOrAccepted() throws IOException {
        Path accepted = Files.writeString(state.resolve("accepted"), "storage");
        stores.failed(status.folder().orElseThrow().resolve("history.db"), "it is damaged");
        for (Map.Entry<String, String> option :
                Map.of("skip", "storage", "accept", accepted.toString()).entrySet()) {
            settings = Map.of(option.getKey(), List.of(option.getValue()));
            restart();
            sweep(2);
            assertThat(findings()).isEmpty();
            assertThat(metrics()).contains("ibscope_storage_ok{file=\"history.db\"} 0");
        }
    }

    @Test
    void aLaterReleasesFileIsLeftAsItIs() throws IOException {
        Path file = Files.writeString(status.folder().orElseThrow().resolve("watch.json"), "{\"version\":9}");
        restart();
        sweep(2);
        assertThat(findings()).containsExactly("storage");
        assertThat(file).hasContent("{\"version\":9}");
    }

    @Test
    void aKnownSubnetWhoseAdapterIsGoneIsAFindingOfThatSubnet() {
        Subnet known = new SubnetStore(state).known().get(0);
        route = access -> access.through(new Subnet.Via("gone0", 1), known);
        restart();
        sweep(3);
        assertThat(status.subnet()).isEqualTo(known.name());
        assertThat(messages()).anyMatch(message -> message.startsWith("error") && message.contains("gone0"));
    }
}
