package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A snapshot's tables, and its gzipped form. */
class SnapshotFormatIT {

    @TempDir
    static Path folder;

    private static Path packed, plain;

    /** A snapshot with lists in place of its tables, for a test to edit. */
    static String withoutTables(Path snapshot) throws IOException {
        return ((Json) Objects.requireNonNull(
                        JsonInput.parse(snapshot, Files.readString(snapshot)).copy()))
                .line();
    }

    @BeforeAll
    static void save() throws IOException {
        packed = folder.resolve("monday.json.gz");
        InProcess.ibscope("--demo", "snapshot", "--routes", packed).expect(0);
        try (InputStream in = new GZIPInputStream(Files.newInputStream(packed))) {
            plain = Files.write(folder.resolve("monday.json"), in.readAllBytes());
        }
    }

    private static JsonNode check(Path snapshot) {
        return InProcess.ibscope("check", "--json", "--from", snapshot)
                .expect(1)
                .json();
    }

    @Test
    void aGzippedOneWorksWhereverAPlainOneDoes() {
        assertThat(check(packed).get("findings")).isEqualTo(check(plain).get("findings"));
        assertThat(InProcess.ibscope("diff", plain, packed).expect(0).out()).startsWith("No changes");
        InProcess.ibscope("--sim", packed, "check", "--only", "cabling", "--plan", packed)
                .expect(0);
    }

    @Test
    void anIncompleteOneIsSavedBesideIt() throws IOException {
        Path faults = Files.writeString(folder.resolve("faults"), "dead node020\n");
        InProcess.ibscope("--demo", "--faults", faults, "--timeout", 10, "snapshot", packed)
                .expect(3);
        assertThat(Files.readAllBytes(folder.resolve("monday.incomplete.json.gz")))
                .startsWith(0x1f, 0x8b);
    }

    @Test
    void theShippedFilterGivesFormat1() throws IOException {
        Lab.require("command -v jq", "this test needs: apt-get install jq");
        assertThat(plain).content().contains("\"$rows\"", "\"repeat\"", "\"edits\"", "\"zip\"");
        String expanded = Outcome.run(
                        Map.of(), "jq", "-c", "-f", Outcome.HOME.resolve("share/jq/expand-snapshot.jq"), plain)
                .expect(0)
                .out();
        ObjectMapper json = new ObjectMapper();
        // jq writes 45.0 as 45.
        assertThat(((ObjectNode) json.readTree(withoutTables(plain)))
                        .put("version", 1)
                        .equals(
                                (a, b) -> a.isNumber() && b.isNumber()
                                        ? Double.compare(a.asDouble(), b.asDouble())
                                        : a.equals(b) ? 0 : 1,
                                json.readTree(expanded)))
                .isTrue();
        assertThat(Files.size(plain)).isLessThan(expanded.length() / 3);
        assertThat(check(Files.writeString(folder.resolve("expanded.json"), expanded))
                        .get("checks"))
                .isEqualTo(check(plain).get("checks"));
    }
}
