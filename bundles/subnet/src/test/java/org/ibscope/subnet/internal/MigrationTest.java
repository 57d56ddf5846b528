package org.ibscope.subnet.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.Guid;
import org.ibscope.store.LockFile;
import org.ibscope.subnet.EventLog;
import org.ibscope.subnet.OldFolder;
import org.ibscope.subnet.Subnet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A folder in which 1.1.0 has served the switches 0x10 and 0x20 in turn, and has simulated 0x10. */
class MigrationTest {
    @TempDir
    Path temporary;

    private static final class Killed extends Error {
        private static final long serialVersionUID = 1;
    }

    private static String port(int node, int port) {
        return "\"guid\":\"%s\",\"port\":%d".formatted(new Guid(node), port);
    }

    private static String cables(int... switches) {
        return IntStream.of(switches)
                .boxed()
                .flatMap(hub -> Stream.of(1, 2)
                        .map(port -> "{\"a\":{%s,\"switch\":true},\"b\":{%s,\"switch\":false}}"
                                .formatted(port(hub, port), port(hub + port, 1))))
                .collect(Collectors.joining(",", "{\"version\":1,\"cables\":[", "]}"));
    }

    private static String isolations(int... switches) {
        return IntStream.of(switches)
                .mapToObj(hub -> "{\"disabled\":{%s},\"reason\":\"at %x\"}".formatted(port(hub, 1), hub))
                .collect(Collectors.joining(",", "{\"version\":1,\"isolations\":[", "]}"));
    }

    private static String event(int second, String type, String message, int node) {
        return "{\"time\":\"%s\",\"type\":\"%s\",\"message\":\"%s\",\"ports\":[%s],\"version\":1}\n"
                .formatted(Instant.ofEpochSecond(second), type, message, node == 0 ? "" : "{" + port(node, 1) + "}");
    }

    private Path oldFolder(String name) throws IOException {
        Path root = Files.createDirectory(temporary.resolve(name));
        Map<String, String> files = Map.of(
                "cables-0x0000000000000011.json", cables(0x10),
                "watch-0x0000000000000011.json", cables(),
                "cables-0x0000000000000021.json", cables(0x20),
                "simulated-cables-0x0000000000000011.json", cables(0x10),
                "isolations.json", isolations(0x10, 0x20),
                "isolations-sim.json", isolations(0x10),
                "events.1.jsonl",
                        event(10, "started", "Watching from mlx5_0 port 1", 0) + event(11, "link-down", "first", 0x10),
                "events.jsonl",
                        event(12, "master-changed", "second", 0)
                                + event(13, "isolated", "elsewhere", 0x20)
                                + event(20, "started", "Watching from sim0 port 1 (simulated)", 0)
                                + event(21, "link-down", "played (simulated)", 0x10)
                                + "{\"cut\n"
                                + event(30, "started", "Watching from mlx5_1 port 1", 0)
                                + event(40, "started", "Watching from mlx5_0 port 1", 0));
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.setLastModifiedTime(
                    Files.writeString(root.resolve(file.getKey()), file.getValue()),
                    FileTime.fromMillis(file.getKey().contains("21") ? 31_000 : 11_000));
        }
        return root;
    }

    private static SubnetStore simulated(Path root) {
        return new SubnetStore(root.resolve("simulated"), root, () -> {});
    }

    private static List<String> messages(Subnet subnet) {
        return new EventLog(subnet.folder())
                .read(skipped -> {}).stream().map(Event::message).toList();
    }

    private static Map<Path, String> contents(Path root) throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(root.relativize(file), Files.readString(file));
            }
        }
        return contents;
    }

    @Test
    void eachSubnetGetsItsOwnAndSimulatedDataStaysApart() throws IOException {
        Path root = oldFolder("old");
        Map<Path, String> before = contents(root);
        Subnet played = simulated(root).known().get(0);
        List<Subnet> real = new SubnetStore(root).known();
        assertThat(real).extracting(Subnet::name).containsExactly("mlx5_0", "mlx5_1");
        assertThat(messages(real.get(0)))
                .containsExactly("Watching from mlx5_0 port 1", "first", "second", "Watching from mlx5_0 port 1");
        assertThat(messages(real.get(1))).containsExactly("elsewhere", "Watching from mlx5_1 port 1");
        assertThat(messages(played)).containsExactly("Watching from sim0 port 1 (simulated)", "played (simulated)");
        assertThat(real.get(0).folder().resolve("isolations.json")).hasContent(isolations(0x10));
        assertThat(real.get(1).folder().resolve("isolations.json")).hasContent(isolations(0x20));
        assertThat(played.folder().resolve("isolations.json")).hasContent(isolations(0x10));
        assertThat(real.get(1).folder().resolve("cables.json")).hasContent(cables(0x20));
        assertThat(real.get(0).folder().resolve("watch.json")).hasContent(cables());
        assertThat(contents(root.resolve(Migration.RETIRED))).containsAllEntriesOf(before);
    }

    @Test
    void aKillAtAnyStepChangesNothingOfTheResult() throws IOException {
        Path whole = oldFolder("whole");
        AtomicInteger steps = new AtomicInteger();
        new SubnetStore(whole, whole, steps::incrementAndGet).known();
        assertThat(steps).hasValueGreaterThan(20);
        for (int last = 1; last <= steps.get(); last++) {
            Path root = oldFolder("killed" + last);
            AtomicInteger left = new AtomicInteger(last);
            assertThatThrownBy(new SubnetStore(root, root, () -> {
                        if (left.decrementAndGet() == 0) {
                            throw new Killed();
                        }
                    })::known)
                    .isInstanceOf(Killed.class);
            simulated(root).known();
            assertThat(contents(root)).as("after step " + last).isEqualTo(contents(whole));
        }
    }

    @Test
    void severalThatStartAtOnceMigrateOnce() throws Exception {
        Path alone = oldFolder("alone"), root = oldFolder("crowded");
        new SubnetStore(alone).known();
        List<Thread> threads = Stream.of(simulated(root), new SubnetStore(root), new SubnetStore(root))
                .map(store -> new Thread(store::known))
                .toList();
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(contents(root)).isEqualTo(contents(alone));
    }

    @Test
    void aFolderThatTheOldReleaseIsUsingIsLeftAlone() throws IOException {
        Path root = oldFolder("busy");
        try (LockFile unused = LockFile.take(root.resolve("history.db"))) {
            assertThatThrownBy(new SubnetStore(root)::known)
                    .isInstanceOfSatisfying(
                            OldFolder.Blocked.class,
                            e -> assertThat(e.isolations()).hasContent(isolations(0x10, 0x20)))
                    .hasMessageContaining("another program is using history.db");
        }
        assertThat(root.resolve("subnets")).doesNotExist();
        assertThat(new SubnetStore(root).known()).hasSize(2);
    }

    @Test
    void aSimulatedServiceStartsNoHistoryWhileItsOldOneIsWaiting() throws IOException {
        Path root = oldFolder("half");
        simulated(root).known();
        try (LockFile unused = LockFile.take(root.resolve("history.db"))) {
            assertThatThrownBy(() -> simulated(root).migrate("history.db", old -> {}))
                    .isInstanceOf(OldFolder.Blocked.class);
        }
    }

    @Test
    void whatTheOldReleaseAddsLaterJoinsTheRest() throws IOException {
        Path root = oldFolder("twice");
        Subnet first = new SubnetStore(root).known().get(0);
        Files.writeString(root.resolve("isolations.json"), isolations(0x10).replace("\"port\":1", "\"port\":2"));
        Files.writeString(root.resolve("events.jsonl"), event(50, "isolated", "later", 0x10));
        assertThat(new SubnetStore(root).known()).hasSize(2);
        assertThat(messages(first)).hasSize(5).endsWith("later");
        assertThat(first.folder().resolve("isolations.json")).content().contains("\"port\":1", "\"port\":2");
    }

    @Test
    void theCablesOfASubnetThatThePortHasLeftDoNotJoinTheTwo() throws IOException {
        Files.writeString(temporary.resolve("cables-0x0000000000000011.json"), cables(0x10, 0x20));
        Files.writeString(temporary.resolve("watch-0x0000000000000011.json"), cables(0x10));
        assertThat(new SubnetStore(temporary).known())
                .singleElement()
                .satisfies(only -> assertThat(only.members())
                        .hasSize(3)
                        .allMatch(each -> each.node().value() >= 0x20));
    }

    @Test
    void damagedIsolationsAreNotPutOutOfSight() throws IOException {
        Files.writeString(temporary.resolve("isolations.json"), "{\"version\":1,\"isol");
        assertThat(new SubnetStore(temporary).known().get(0).folder().resolve("isolations.json"))
                .hasContent("{\"version\":1,\"isol");
    }
}
