package org.ibscope.mad.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.commons.io.file.PathUtils;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyFilesTest {
    private static final Guid HOST = new Guid(0x0c42a10300000091L), LEAF = new Guid(0xb8599f0300000040L);
    private static final String KEY_LINE = HOST + " 0xf5ec2e75ec2e7001";

    private Path folder;

    /** In OpenSM's form, with an empty line after each entry. */
    @BeforeEach
    @BeforeProperty
    void writeFolder() throws IOException {
        folder = Files.createTempDirectory("keys");
        write("guid2mkey", KEY_LINE + "\n\n");
        write("neighbors", HOST + ":1 " + LEAF + ":20\n\n" + LEAF + ":20 " + HOST + ":1\n\n");
        write("guid2lid", HOST + " 0x0014 0x0017\n\n");
    }

    @AfterEach
    @AfterProperty
    void removeFolder() throws IOException {
        PathUtils.deleteDirectory(folder);
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    @Test
    void readsDecimalPortsAndEveryLidOfAPort() {
        KeyFiles files = new KeyFiles(folder);
        assertThat(files.mKeys).isEqualTo(Map.of(HOST, 0xf5ec2e75ec2e7001L));
        assertThat(files.vendorKeys).isEmpty();
        assertThat(files.behind(LEAF, 20)).isEqualTo(HOST);
        assertThat(files.behind(LEAF, 0x20)).isNull();
        assertThat(files.owner(new Lid(0x17))).isEqualTo(HOST);
        assertThat(files.owner(new Lid(0x18))).isNull();
    }

    @Test
    void aLidThatTwoPortsClaimHasNoOwner() throws IOException {
        write("guid2lid", HOST + " 0x4 0x5\n" + LEAF + " 0x5 0x5\n");
        assertThat(new KeyFiles(folder).owner(new Lid(4))).isEqualTo(HOST);
        assertThat(new KeyFiles(folder).owner(new Lid(5))).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "guid2mkey, 0x1 5ec2e7, line 1: expected '0xGUID 0xKEY'",
        "guid2mkey, 0x5ec2e7, line 1: expected",
        "guid2mkey, 0x1 0x5ec2e75ec2e75ec2e7, line 1: expected",
        "guid2mkey, '', lists no port",
        "guid2vskey, 0x1 0x5ec2e7||0x1 0x5ec2e70, line 3: an earlier line gives this port another key",
        "neighbors, 0x1 0x5ec2e7, line 1: expected '0xGUID:PORT 0xGUID:PORT'",
        "neighbors, 0x1:256 0x2:1, line 1: a port number is above 255",
        "neighbors, 0x1:1 0x2:1|0x1:1 0x3:1, line 2: an earlier line gives this port another neighbor",
        "guid2lid, 0x1 0x2 0x5ec2e7, line 1: these are not",
        "guid2lid, 0x1 0x3 0x2, line 1: these are not",
        "guid2lid, 0x1 0xffffffffffffffff 0x2, line 1: these are not"
    })
    void anErrorNamesTheFileTheLineAndTheCauseButNoKey(String name, String text, String message) throws IOException {
        write(name, text.replace('|', '\n'));
        assertThatThrownBy(() -> new KeyFiles(folder))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(folder.resolve(name).toString(), message)
                .hasMessageNotContaining("5ec2e7");
    }

    @Test
    void aMissingFileIsNamed() throws IOException {
        Files.delete(folder.resolve("neighbors"));
        assertThatThrownBy(() -> new KeyFiles(folder)).hasMessageEndingWith("neighbors: no such file or folder");
        assertThatThrownBy(() -> new KeyFiles(folder.resolve("guid2mkey"))).hasMessageContaining("takes the folder");
    }

    @Property(seed = "1", tries = 100)
    void anyKeysAreReadAsWritten(@ForAll @Size(min = 1, max = 20) Map<Long, Long> keys, @ForAll boolean edited)
            throws IOException {
        String form = edited ? "  0X%X\t0x%x \r\n" : "0x%016x 0x%016x\n\n";
        write(
                "guid2mkey",
                keys.entrySet().stream()
                        .map(port -> form.formatted(port.getKey(), port.getValue()))
                        .collect(Collectors.joining()));
        assertThat(new KeyFiles(folder).mKeys)
                .isEqualTo(keys.entrySet().stream()
                        .collect(Collectors.toMap(port -> new Guid(port.getKey()), Map.Entry::getValue)));
    }

    @Property(seed = "1", tries = 200)
    void aDamagedLineIsReadRightOrRefusedWithoutItsText(
            @ForAll @IntRange(max = 37) int at,
            @ForAll @Chars({'x', 'g', '-', ':', ',', '"', '\0', '\t', ' ', '\u00e9'}) @StringLength(max = 3)
                    String junk)
            throws IOException {
        write("guid2mkey", new StringBuilder(KEY_LINE).insert(at, junk).toString());
        try {
            assertThat(new KeyFiles(folder).mKeys).isEqualTo(Map.of(HOST, 0xf5ec2e75ec2e7001L));
        } catch (InputException e) {
            assertThat(e.getMessage()).contains("guid2mkey, line 1: ").doesNotContain("5ec2");
        }
    }
}
