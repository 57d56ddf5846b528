package org.ibscope.caller.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClientFileSystemTest {
    @TempDir
    Path folder;

    private Path clients(String name) {
        return new ClientFileSystem(folder, new FileServer())
                .getPath(folder.toString())
                .resolve(name);
    }

    @Test
    void anyContentArrivesAsItWas() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        for (int size : new int[] {0, 1, 8191, 1 << 17, (3 << 20) + 1}) {
            byte[] content = new byte[size];
            random.nextBytes(content);
            Files.write(clients("a b"), content);
            assertThat(folder.resolve("a b")).hasBinaryContent(content);
            assertThat(Files.readAllBytes(clients("a b"))).isEqualTo(content);
        }
    }

    @Test
    void aNameStaysAsItWasTyped() {
        Path typed = clients("").getFileSystem().getPath("../x/plan.csv");
        assertThat(typed.resolveSibling("b").toString()).isEqualTo("../x/b");
        assertThat(typed.toAbsolutePath().normalize().toString())
                .isEqualTo(folder.resolveSibling("x/plan.csv").toString());
        assertThat(typed.iterator().next().getFileSystem()).isSameAs(typed.getFileSystem());
        assertThat(typed.equals(typed.resolveSibling("plan.csv"))).isTrue();
        assertThat(typed.equals(Path.of("../x/plan.csv"))).isFalse();
    }

    @Test
    void foldersLinksAndFailuresAreAsOnTheClient() throws IOException {
        Path deep = Files.createDirectories(clients("a/b"));
        Path file = Files.writeString(deep.resolve("f"), "one\n");
        Files.writeString(file, "two\n", StandardOpenOption.APPEND);
        Files.copy(file, deep.resolve("g"));
        Files.createSymbolicLink(folder.resolve("link"), Path.of("a/b/g"));
        try (Stream<Path> all = Files.walk(clients("a"))) {
            assertThat(all.map(path -> path.getFileName().toString())).containsExactlyInAnyOrder("a", "b", "f", "g");
        }
        assertThat(Files.readAllLines(clients("link"))).containsExactly("one", "two");
        assertThat(Files.isRegularFile(clients("link"), LinkOption.NOFOLLOW_LINKS))
                .isFalse();
        assertThat(Files.getLastModifiedTime(file)).isEqualTo(Files.getLastModifiedTime(folder.resolve("a/b/f")));
        assertThatThrownBy(() -> Files.move(file, deep.resolve("g"))).isInstanceOf(FileAlreadyExistsException.class);
        assertThatThrownBy(() -> Files.readString(clients("none"))).isInstanceOf(NoSuchFileException.class);
    }

    @Test
    void thereIsAFileOnlyWhereTheServiceSeesTheSameOne() throws IOException {
        Path own = Files.writeString(folder.resolve("f"), "x");
        assertThat(clients("f").toFile()).isEqualTo(own.toFile());
        Path elsewhere = new ClientFileSystem(folder, request -> "33188 1 0 1 1".getBytes(UTF_8)).getPath("f");
        assertThatThrownBy(elsewhere::toFile).hasMessageContaining("--socket off");
    }
}
