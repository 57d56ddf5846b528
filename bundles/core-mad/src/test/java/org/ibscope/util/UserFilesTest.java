package org.ibscope.util;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.SequenceInputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.input.CircularInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UserFilesTest {
    @TempDir
    Path folder;

    private Path file(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("f"), bytes);
    }

    private static List<String> entries(Path file) {
        List<String> lines = new ArrayList<>();
        UserFiles.eachLine(file, lines::add);
        return lines;
    }

    private static List<String> streamed(Path file) {
        List<String> lines = new ArrayList<>();
        UserFiles.streamLines(file, (line, number) -> lines.add(number + line));
        return lines;
    }

    private static InputStream endless(String start, String repeated) {
        return new SequenceInputStream(
                new ByteArrayInputStream(start.getBytes(UTF_8)), new CircularInputStream(repeated.getBytes(UTF_8), -1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void eachEncodingAndLineEndGivesTheSameLines(String charset) throws IOException {
        for (String mark : charset.contains("32") ? List.of("\ufeff") : List.of("\ufeff", "")) {
            for (String end : List.of("\n", "\r\n", "\r")) {
                Path file =
                        file((mark + String.join(end, "# a", " Zürich\t1\u00a0", "", ";;;", "b")).getBytes(charset));
                assertThat(entries(file)).containsExactly("Zürich 1", "b");
                assertThat(streamed(file)).containsExactly("1# a", "2Zürich 1", "3", "4;;;", "5b");
            }
        }
    }

    @Test
    void aByteOfWindows1252DoesNotSpoilTheUtf8AroundIt() {
        assertThat(UserFiles.text(HexFormat.of().parseHex("fc20c3bc2080c3"))).isEqualTo("ü ü €Ã");
    }

    @ParameterizedTest
    @CsvSource({
        "1f8b08000000000000034be4020007a1eadd02000000, zcat",
        "504b03041400, save it as CSV",
        "7b5c72746631, rich text",
        "fd377a585a0000, xzcat"
    })
    void whatIsNoTextIsNamed(String start, String advice) throws IOException {
        Path file = file(HexFormat.of().parseHex(start));
        assertThatThrownBy(() -> UserFiles.read(file)).hasMessageContainingAll(file + " is ", advice);
        assertThatThrownBy(() -> streamed(file)).hasMessageContainingAll(file + " is ", advice);
    }

    @Test
    void gzippedJsonIsReadUnlessItIsCutOrDamaged() throws IOException {
        byte[] json = ("{\"a\":\"" + "0123456789".repeat(500) + "\"}").getBytes(UTF_8);
        ByteArrayOutputStream parts = new ByteArrayOutputStream();
        for (int start : List.of(0, json.length / 2)) {
            try (OutputStream out = new GZIPOutputStream(parts)) {
                out.write(json, start, json.length / 2);
            }
        }
        byte[] packed = parts.toByteArray();
        assertThat(UserFiles.read(file(packed))).isEqualTo(json);
        assertThatThrownBy(() -> UserFiles.read(file(Arrays.copyOf(packed, packed.length - 12))))
                .hasMessageEndingWith("f: the compressed file breaks off");
        packed[packed.length - 6]++;
        assertThatThrownBy(() -> UserFiles.read(file(packed)))
                .hasMessageEndingWith("f: the compressed file is damaged");
    }

    @Test
    void aFailedFormulaIsNoComment() throws IOException {
        assertThat(entries(file("#N/A,5\n#NOTE! a\n#DIV/0!; 6".getBytes(UTF_8))))
                .containsExactly("#N/A,5", "#DIV/0!; 6");
    }

    @Test
    void aZeroByteIsNotTakenForABlank() throws IOException {
        Path file = file("one\nt\0o".getBytes(UTF_8));
        assertThatThrownBy(() -> entries(file)).hasMessageContainingAll("line 2", "binary or damaged");
    }

    @Test
    void aFirstLineThatIsRefusedMayBeATitle() throws IOException {
        Path file = file("\nLIDs of hall 2\n4\n".getBytes(UTF_8));
        assertThatThrownBy(() -> UserFiles.eachLine(file, line -> Numbers.parse("LID", line)))
                .hasMessageContainingAll("line 2", "a title or a header needs # in front");
    }

    @Test
    void endlessInputIsRefusedAtItsLimit() {
        assertThatThrownBy(() -> UserFiles.read("pipe", endless("a\r\nb\r\n", "x")))
                .hasMessageStartingWith("pipe, line 3: it is longer than 64 KiB");
        assertThatThrownBy(() -> UserFiles.read("pipe", endless("", "y\n")))
                .hasMessage("cannot read pipe: it has more than 4,000,000 lines");
        assertThatThrownBy(() -> UserFiles.read(Path.of("/dev/zero"))).hasMessageContaining("line 1: it is longer");
        assertThatThrownBy(() -> streamed(Path.of("/dev/zero"))).hasMessageContaining("line 1: it is longer");
    }

    @Test
    void onlyJsonAndBinaryFilesMayHaveLongLines() throws IOException {
        String most = "x".repeat(1 << 16);
        assertThat(entries(file((most + "\n" + most).getBytes(UTF_8)))).hasSize(2);
        assertThat(UserFiles.read(file(("{\"" + most).getBytes(UTF_8)))).hasSize(most.length() + 2);
        assertThat(UserFiles.read(file(("abcde\0" + most).getBytes(UTF_8)))).hasSize(most.length() + 6);
        Path file = file((most + "x\n").getBytes(UTF_8));
        assertThatThrownBy(() -> entries(file)).hasMessageContaining("line 1: it is longer");
    }

    @ParameterizedTest
    @CsvSource({"text, 256, 256 MiB", "{\"a\":, 1024, 1 GiB"})
    void aHugeFileIsRefusedByItsSize(String start, long mebibytes, String limit) throws IOException {
        Path file = file((start + " ".repeat(9)).getBytes(UTF_8));
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength((mebibytes << 20) + 1);
        }
        assertThatThrownBy(() -> UserFiles.read(file)).hasMessageEndingWith("it is larger than " + limit);
    }

    @Test
    void aWriteRemovesTheDraftsOfKilledWritersAndNothingElse(@TempDir Path place) throws IOException {
        Files.writeString(place.resolve(".ibscope-0123456789abcdef"), "half");
        Files.writeString(place.resolve(".ibscope-notes"), "mine");
        Path inUse = Files.writeString(place.resolve(".ibscope-fedcba9876543210"), "half");
        try (FileChannel writer = FileChannel.open(inUse, StandardOpenOption.WRITE)) {
            assertThat(writer.tryLock()).isNotNull();
            UserFiles.write(place.resolve("out"), new byte[1]);
        }
        assertThat(place.toFile().list())
                .containsExactlyInAnyOrder("out", ".ibscope-notes", ".ibscope-fedcba9876543210");
    }
}
