package org.ibscope.repair.internal.isolate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ibscope.mad.LinkRate;
import org.ibscope.subnet.StoreHealth;
import org.ibscope.subnet.internal.SubnetStore;
import org.ibscope.util.Json;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IsolationFileTest {
    private static final Isolation.End NEAR = new Isolation.End(SmallTree.leaf(1, 33), "leaf1", "A"),
            FAR = new Isolation.End(SmallTree.spine(1, 2), "spine1", null);
    private static final Isolation CABLE =
            new Isolation(NEAR, FAR, LinkRate.parse("4xNDR"), "anna", Instant.EPOCH, "\"flaps\"", null);
    private static final Trial TRIAL = new Trial(
            CABLE,
            true,
            Instant.EPOCH.plusNanos(7),
            null,
            Instant.EPOCH.plusSeconds(9),
            List.of("a=1"),
            List.of("ber"),
            Map.of("cables", "{\"x\":1}"),
            List.of());

    @TempDir
    Path folder;

    private IsolationFile file;

    @BeforeEach
    void open() throws IOException {
        // As release 1.1.0 left it, which makes the subnet of these switches.
        Files.writeString(
                folder.resolve("isolations.json"),
                Json.object()
                        .put("version", 1)
                        .put("isolations", List.of(CABLE.json()))
                        .line());
        file = new IsolationFile(new SubnetStore(folder), new StoreHealth());
        change(lock -> lock.remove(CABLE));
    }

    private void change(Consumer<IsolationFile.Lock> edit) {
        try (IsolationFile.Lock lock = file.lock(status -> {})) {
            edit.accept(lock);
        }
    }

    @Test
    void formatOneOpensAndKeepsItsRecordsWhenATrialIsAdded() throws IOException {
        Isolation other = new Isolation(
                new Isolation.End(SmallTree.leaf(2, 1), "leaf2", null), null, null, "bob", Instant.EPOCH, "x", null);
        Files.writeString(
                folder.resolve("isolations.json"),
                Json.object()
                        .put("version", 1)
                        .put("isolations", List.of(other.json(), CABLE.json()))
                        .line());
        assertThat(file.trials()).isEmpty();
        change(lock -> lock.put(TRIAL));
        assertThat(file.read()).containsExactly(other);
        assertThat(file.trials()).containsExactly(TRIAL);
    }

    @Test
    void isolatingEitherEndEndsTheTrialButOnlyOnceThePortIsDisabled() {
        Isolation again = new Isolation(FAR, NEAR, null, "bob", Instant.EPOCH, "again", null);
        change(lock -> {
            lock.put(TRIAL);
            lock.put(again.busyFor(Duration.ofMinutes(1)));
            assertThat(file.trials()).isEmpty();
            lock.remove(again);
            assertThat(file.trials()).containsExactly(TRIAL);
            lock.put(again);
            lock.remove(again);
        });
        assertThat(file.trials()).isEmpty();
    }

    @Test
    void anIsolationsEventComesBeforeItsRecord() {
        List<String> seen = new ArrayList<>();
        change(lock -> lock.begin(CABLE, event -> seen.add(event.type() + " with records " + file.read())));
        assertThat(seen).containsExactly("isolated with records []");
        assertThat(file.read()).containsExactly(CABLE);
    }

    @Test
    void theEventIsTakenBackIfTheRecordCannotBeMade() throws IOException {
        Files.writeString(file.subnets().get(0).folder().resolve("isolations.json"), "{");
        List<String> seen = new ArrayList<>();
        assertThatThrownBy(() -> change(lock -> lock.begin(CABLE, event -> seen.add(event.type()))))
                .hasMessageContaining("isolations.json");
        assertThat(seen).containsExactly("isolated", "isolate-failed");
    }

    @Test
    void aCheckDoesNotOverwriteWhatAnotherRunHasFound() {
        Trial failed = TRIAL.failed(List.of("errors"));
        change(lock -> {
            lock.put(TRIAL);
            assertThat(file.tryToUpdate(TRIAL, null)).isEqualTo(IsolationFile.Update.OVERTAKEN);
        });
        assertThat(file.tryToUpdate(TRIAL, failed)).isEqualTo(IsolationFile.Update.DONE);
        assertThat(file.tryToUpdate(TRIAL, null)).isEqualTo(IsolationFile.Update.OVERTAKEN);
        assertThat(file.trials()).containsExactly(failed);
    }

    @Test
    void aRecordThatCannotBeWrittenStays() throws IOException {
        change(lock -> lock.put(TRIAL));
        // Permissions would not stop root.
        Files.delete(folder.resolve("subnets/isolations.lock"));
        Files.createDirectory(folder.resolve("subnets/isolations.lock"));
        assertThat(file.tryToUpdate(TRIAL, null)).isEqualTo(IsolationFile.Update.REFUSED);
        assertThat(file.trials()).containsExactly(TRIAL);
    }
}
