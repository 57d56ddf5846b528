package org.ibscope.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    @TempDir
    Path folder;

    @Test
    void aLockKeepsOutAnotherByAnyNameAndTellsWhoHasIt() throws IOException {
        Path alias = Files.createSymbolicLink(folder.resolve("alias"), folder).resolve("lock");
        try (LockFile first = LockFile.take(folder.resolve("lock"))) {
            first.sign("process 7");
            assertThat(LockFile.tryTake(alias)).isEmpty();
            assertThat(LockFile.holder(alias)).isEqualTo("process 7");
        }
        LockFile.tryTake(alias).orElseThrow().close();
    }

    @Test
    void aFileOfAnEarlierFormatIsReadAndOneOfALaterIsRefused() {
        Path path = folder.resolve("new/file.json");
        assertThat(new StoredFile(path, 2).read()).isEmpty();
        new StoredFile(path, 2).write(json -> json.put("a", "b"));
        assertThat(new StoredFile(path, 3).read().orElseThrow().get("a").text()).isEqualTo("b");
        assertThatThrownBy(new StoredFile(path, 1)::read)
                .isInstanceOf(StoredFile.TooNew.class)
                .hasMessageContaining("a later release of ibscope wrote " + path);
    }

    @Test
    void aLogKeepsTwoFilesAndALineThatWasCutShortSpoilsNoOther() throws IOException {
        RotatingLog log = new RotatingLog(Files.writeString(folder.resolve("a.log"), "cut"), 8);
        assertThat(log.append(List.of("one", "two"))).isEqualTo(3);
        log.append(List.of("three"));
        assertThat(folder.resolve("a.1.log")).hasContent("cut\none\ntwo\n");
        log.append(List.of("four"));
        log.append(List.of("five"));
        assertThat(log.parts().get(0)).hasContent("three\nfour\n");
        assertThat(log.file()).hasContent("five\n");
    }
}
