package org.ibscope.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClientFilesTest {
    @TempDir
    Path folder;

    private ClientFiles files(Function<Path, String> clientsStat) {
        return new ClientFiles(new ClientRequest(folder, "", "1", "", Map.of(), List.of()), clientsStat);
    }

    @Test
    void aRelativeNameIsInTheClientsFolderAndIsPrintedAsTyped() throws IOException {
        Files.writeString(folder.resolve("net"), "mine");
        ClientFiles files = files(file -> FileView.stat(folder.resolve(file)));
        Path found = files.find(Path.of("net"));
        assertThat(found).hasContent("mine");
        assertThat(files.find(Path.of("new/report")).normalize()).isEqualTo(folder.resolve("new/report"));
        assertThat(files.asTyped(("cannot read " + found).getBytes(UTF_8)))
                .asString(UTF_8)
                .isEqualTo("cannot read net");
    }

    @Test
    void aFileThatIsAnotherOneForTheClientIsRefused() throws IOException {
        Path file = Files.createFile(folder.resolve("net"));
        assertThatThrownBy(() -> files(any -> "1 2 1").find(file)).hasMessageContaining("the service cannot open");
        assertThatThrownBy(() -> files(FileView::stat).find(Path.of("/dev/tty")))
                .hasMessageContaining("the service cannot open");
    }

    @Test
    void viewsDifferByMountsAndUmaskButNotByProcess() {
        String view = FileView.describe(List.of("1", "mnt:[1]", "pid:[1]", "Name: a\nUmask: 0022"));
        assertThat(FileView.describe(List.of("2", "mnt:[1]", "pid:[1]", "Name: b\nUmask: 0022")))
                .isEqualTo(view);
        assertThat(FileView.describe(List.of("1", "mnt:[2]", "pid:[1]", "Name: a\nUmask: 0022")))
                .isNotEqualTo(view);
        assertThat(FileView.describe(List.of("1", "mnt:[1]", "pid:[1]", "Name: a\nUmask: 0077")))
                .isNotEqualTo(view);
    }
}
