package org.ibscope.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureFileTest {
    @TempDir
    Path folder;

    private static byte[] table(int length) {
        byte[] mad = new byte[length];
        new Random(length).nextBytes(mad);
        MadHeader.CLASS.write(mad, MadClass.SA.id());
        return mad;
    }

    private Path write(List<byte[]> mads) {
        Path file = folder.resolve("a.pcapng");
        try (CaptureWriter writer = new CaptureWriter(file)) {
            writer.add(Json.object().put("call", "devices"));
            mads.forEach(mad ->
                    writer.add(new Entry.Mad("mlx5_" + mad.length % 2, mad.length % 3 == 0, mad.length, 1, 2, 3, mad)));
        }
        return file;
    }

    @Test
    void aTableOfAnyLengthComesBackWhole() {
        List<byte[]> tables =
                IntStream.range(56, 900).mapToObj(CaptureFileTest::table).toList();
        List<Entry.Mad> read = new ArrayList<>();
        CaptureReader.read(write(tables), entry -> {
            if (entry instanceof Entry.Mad mad) {
                read.add(mad);
            }
        });
        assertThat(read).zipSatisfy(tables, (mad, table) -> {
            // RMPP's own header is made anew.
            System.arraycopy(table, 24, mad.bytes(), 24, 12);
            assertThat(mad.bytes()).isEqualTo(table);
            assertThat(List.<Object>of(mad.port(), mad.isSent(), mad.nanos(), mad.from(), mad.to(), mad.serviceLevel()))
                    .containsExactly("mlx5_" + table.length % 2, table.length % 3 == 0, (long) table.length, 1, 2, 3);
        });
    }

    @Test
    void everyCutAndEveryChangedByteIsRefused() throws IOException {
        Path file = write(List.of(table(300)));
        byte[] whole = Files.readAllBytes(file);
        Random random = new Random(1);
        for (int at = 0; at < whole.length; at++) {
            Files.write(file, Arrays.copyOf(whole, at));
            assertThatThrownBy(() -> CaptureReader.read(file, entry -> {}))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining(file + " breaks off");
            byte[] changed = whole.clone();
            changed[at] ^= (byte) (1 + random.nextInt(255));
            Files.write(file, changed);
            assertThatThrownBy(() -> CaptureReader.read(file, entry -> {}))
                    .isInstanceOf(InputException.class)
                    .hasMessageStartingWith(file.toString());
        }
    }
}
