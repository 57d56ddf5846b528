package org.ibscope.mad.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.Request;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.JsonInput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteLogTest {
    @TempDir
    Path folder;

    private final SessionState caller = new SessionState(SessionOptions.DEFAULT
            .withWrites()
            .withOrigin(new SessionOptions.Origin("ibportstate größe 1 reset", "alice", warning -> {})));

    private Consumer<String> log(SessionState from, int lid) {
        return WriteLog.of(Map.of("ibscope.state", folder.toString())::get)
                .add(
                        Request.set(
                                Address.of(new Lid(lid)),
                                PortInfo.LAYOUT.builder().build(),
                                1),
                        from);
    }

    private Consumer<String> log() {
        return log(caller, 3);
    }

    private void fillTheDisk() throws IOException {
        Files.deleteIfExists(folder.resolve("writes.log"));
        Files.createSymbolicLink(folder.resolve("writes.log"), Path.of("/dev/full"));
    }

    @Test
    void itNamesTheSessionsUser() {
        log();
        assertThat(folder.resolve("writes.log")).content(UTF_8).contains("\"sudoUser\":\"alice\"");
    }

    @Test
    void withoutALogOnlyWhatTheSessionHasChangedCanBeWritten() throws IOException {
        log(caller, 3);
        fillTheDisk();
        assertThatThrownBy(() -> log(caller, 4)).hasMessageContaining("no space left");
        // Being refused once does not count as having changed it.
        assertThatThrownBy(() -> log(caller, 4)).hasMessageContaining("no space left");
        assertThat(caller.warnings).isEmpty();
        log(caller, 3);
        assertThat(caller.warnings).singleElement().asString().contains("without being logged", "PortInfo");
    }

    @Test
    void aSessionThatUndoesAnEarlierCommandGoesAheadAndWarnsItsUser() throws IOException {
        List<String> told = new ArrayList<>();
        SessionState undoing = new SessionState(
                caller.options.withUnloggedWrites().withOrigin(new SessionOptions.Origin("restore", null, told::add)));
        fillTheDisk();
        log(undoing, 3);
        undoing.passWarningsOn();
        assertThat(told).singleElement().asString().contains("no space left", "\"command\":\"restore\"");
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
        Files.writeString(folder.resolve("writes.log"), "\n".repeat((16 << 20) - 1));
        Thread.currentThread().interrupt();
        log();
        log();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(folder.resolve("writes.1.log")).exists();
        assertThat(Files.readAllLines(folder.resolve("writes.log"))).hasSize(1);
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
