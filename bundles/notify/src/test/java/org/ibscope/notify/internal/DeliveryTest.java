package org.ibscope.notify.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.ibscope.fabric.watch.Event;
import org.ibscope.subnet.StoreHealth;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeliveryTest {
    private static final Event DRAINED = Samples.action("drained", "$(gpu1) is drained");

    @TempDir
    Path folder;

    private final BlockingQueue<Event> log = new LinkedBlockingQueue<>();

    private NotifyContext context(boolean isDryRun) {
        return new NotifyContext("ibscope", () -> "compute", isDryRun, new StoreHealth(), log::add, note -> {});
    }

    private EventProgram program(String script) throws IOException {
        Path file = Files.writeString(folder.resolve("program"), "#!/bin/sh\n" + script + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return EventProgram.at(file);
    }

    @Test
    void aDryRunSendsNothingAndKeepsNothingWhereARealRunHonours429() throws Exception {
        AtomicInteger posts = new AtomicInteger();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            posts.incrementAndGet();
            exchange.getResponseHeaders().add("Retry-After", "120");
            exchange.sendResponseHeaders(429, -1);
            exchange.close();
        });
        server.start();
        try {
            Webhook hook =
                    Samples.hook("http://127.0.0.1:" + server.getAddress().getPort() + "/");
            for (boolean isDryRun : List.of(true, false)) {
                Courier courier = new Courier(hook, folder, Duration.ZERO, context(isDryRun));
                courier.outbox.acted(Notice.ofAction(DRAINED).orElseThrow(), Instant.now());
                courier.start();
                String said = log.take().message();
                courier.stop();
                assertThat(said).contains(isDryRun ? "would tell URL 1 of 1 event, drained: " : "HTTP 429");
                assertThat(posts).hasValue(isDryRun ? 0 : 1);
                assertThat(folder.toFile().list()).hasSize(isDryRun ? 0 : 1);
                assertThat(courier.outbox.due("", "", Instant.now().plusSeconds(60)))
                        .isEmpty();
            }
        } finally {
            server.stop(0);
        }
    }

    @Test
    void theProgramGetsEachEventButItsOwnAndNoneInADryRun() throws Exception {
        EventProgram program = program("cat >> \"$0.out\"; exit 3");
        for (boolean isDryRun : List.of(true, false)) {
            ProgramQueue queue = new ProgramQueue(program, context(isDryRun));
            queue.add(Samples.action(ProgramQueue.FAILED, ""));
            queue.add(DRAINED);
            queue.start();
            assertThat(log.take().message()).contains(isDryRun ? "would run" : "exited with 3", "1 event, drained");
            queue.stop();
            assertThat(queue.missed()).isEqualTo(isDryRun ? 0 : 1);
        }
        assertThat(folder.resolve("program.out")).hasContent(DRAINED.json().line());
    }

    @Test
    void aProgramThatNeitherReadsNorEndsIsKilled() throws Exception {
        EventProgram program = new EventProgram(program("exec sleep 600").path(), Duration.ofMillis(100));
        assertThat(program.run(Samples.action("long", "x".repeat(200_000))).orElseThrow())
                .contains("killed");
        ProcessHandle.current().children().forEach(child -> child.onExit().join());
    }
}
