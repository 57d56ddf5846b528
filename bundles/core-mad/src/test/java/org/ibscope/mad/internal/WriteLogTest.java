package org.ibscope.mad.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.Request;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.JsonInput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteLogTest {
    @TempDir
    Path folder;

    private Consumer<String> log() {
        return new WriteLog(folder.resolve("writes.log"), "sim")
                .add(
                        Request.set(
                                Address.of(new Lid(3)),
                                PortInfo.LAYOUT.builder().build(),
                                1),
                        "ibportstate größe 1 reset",
                        "leaf0");
    }

    @Test
    void aLineThatWasCutShortCostsOnlyItself() throws IOException {
        Files.writeString(folder.resolve("writes.log"), "{\"sche");
        log();
        assertThat(Files.readAllLines(folder.resolve("writes.log")))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("{\"schema\":1");
    }

    @Test
    void aFullFileBecomesTheOlderOfTwoEvenAfterAnInterrupt() throws IOException {
        Files.writeString(folder.resolve("writes.log"), "\n".repeat(WriteLog.MAX_BYTES - 1));
        Thread.currentThread().interrupt();
        log();
        log();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(Files.size(folder.resolve("writes.1.log"))).isGreaterThan(WriteLog.MAX_BYTES);
        assertThat(Files.readAllLines(folder.resolve("writes.log")))
                .singleElement()
                .asString()
                .contains("PortInfo");
    }

    @Test
    void eachOutcomeGoesIntoItsOwnLineEvenAfterTheFileHasMoved() throws IOException {
        Path file = folder.resolve("writes.log");
        Consumer<String> first = log();
        Consumer<String> second = log();
        log();
        second.accept("no answer");
        Path older = Files.move(file, folder.resolve("writes.1.log"));
        first.accept("done");
        assertThat(Files.readAllLines(older))
                .map(line -> JsonInput.parse(file, line).get("outcome").text())
                .containsExactly("done", "no answer", "unknown");
    }
}
