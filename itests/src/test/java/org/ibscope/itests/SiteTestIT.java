package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** share/site-test in the lab, with mstlink as the site's mlxlink. The second test spoils the lab of the first. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SiteTestIT {
    @TempDir
    static Path folder;

    private static Lab lab;

    @BeforeAll
    static void start() {
        Lab.requireMstflint();
        lab = new Lab(Lab.FILES.resolve("mixed.topo"));
        lab.ibregs("fit", "1-5", "quantum2");
        lab.ibregs("fit", "6-21", "connectx6");
        lab.script("ibadaptive", "fit", "--sub-groups", 2);
        // The host with LIDs 13 and 14 is on port 3 of both leaves.
        lab.ibregs("plant", 4, 3, "PDDR.module_info", "vendor_sn=OTHER");
    }

    @AfterAll
    static void stop() {
        if (lab != null) {
            lab.close();
        }
    }

    @Test
    @Order(1)
    void aSoundLabAgreesAndIsOnlyRead() throws IOException {
        lab.ibregs("plant", 14, "*", "PDDR.module_info", "vendor_sn=OTHER");
        Path trace = folder.resolve("trace");
        String table = siteTest(tools("sound", ""), Map.of("IBLAB_TRACE", trace.toString()), "--ar-sl-mask=0xff")
                .expect(3)
                .out();
        assertThat(subjects(table, "not tried")).containsExactly("XDR's labels and planes");
        assertThat(subjects(table, "confirm")).containsExactly("link-width", "link-speed");
        assertThat(subjects(table, "agrees")).hasSize(29);

        List<String[]> sent = Files.readAllLines(trace).stream()
                .map(line -> line.split(" "))
                .filter(line -> line[1].equals("send"))
                .toList();
        assertThat(sent.stream().map(line -> line[4]))
                .as("Get, GetTable and Set")
                .containsOnly("01", "12", "02");
        List<String[]> sets = sent.stream().filter(line -> line[4].equals("02")).toList();
        assertThat(sets.stream().map(line -> line[3] + " " + line[5])).containsOnly("0a ff52", "0a 0050");
        assertThat(sets.stream().filter(line -> line[5].equals("ff52")).map(line -> line[9].substring(12, 14)))
                .as("the register's own method, which is 2 for a write")
                .containsOnly("01");
        assertThat(sets.stream().filter(line -> line[5].equals("0050")).map(line -> line[6]))
                .as(
                        "what mstlink writes on opening any device: the lab's mailbox, its control word, and a word for each chip")
                .isSubsetOf("21000", "113fc", "a0152f8", "e0174e0");
    }

    @Test
    @Order(2)
    void eachPlantedDifferenceShows() throws IOException {
        lab.ibregs("plant", 14, "*", "PDDR.module_info", "vendor_sn=LABCABLE0000");
        lab.script("ibadaptive", "scramble", 3);
        lab.script("ibadaptive", "drop-port", 1, 12, 1);
        Path tools = tools("spoilt", "| sed 's/\"2E-10/\"2E-7/; s/LABCABLE/WRONG/; s/\"3275 /\"3000 /'");
        program(tools, "iblinkinfo", "/usr/sbin/iblinkinfo \"$@\" | sed 's/1X/4X/'");
        program(tools, "smpquery", "/usr/sbin/smpquery \"$@\" | sed '/^NumPorts/s/36/37/'");
        program(tools, "sminfo", "exit 255");
        String table = siteTest(tools, Map.of(), "--ar-sl-mask=0xff00", "-Cibsim0", "-P1")
                .expect(1)
                .out();
        assertThat(subjects(table, "DIFFERS"))
                .containsExactly(
                        "iblinkinfo",
                        "smpquery",
                        "Modules' names and serial numbers",
                        "Light, temperature and voltage",
                        "Bit error rates",
                        "A twin cage's second port",
                        "The LID picks an adapter's port",
                        "The modifier is the block's number",
                        "A group holds its static ports",
                        "The numbering of sub-groups",
                        "Service level s is bit s");
        assertThat(subjects(table, "not tried")).contains("sminfo");
        assertThat(table).contains("NumPorts is 37, and ibscope has 36");
    }

    /** ibscope's own tools come first on the PATH, and must not be taken for the site's. */
    private static Outcome siteTest(Path tools, Map<String, String> environment, String... options) {
        List<Object> command = new ArrayList<>(List.of(
                "env",
                "TMPDIR=" + folder,
                "PATH=" + Outcome.HOME.resolve("compat") + ":" + tools + ":" + Lab.ENVIRONMENT.get("PATH"),
                Outcome.HOME.resolve("share/site-test"),
                "--samples=4"));
        command.addAll(List.of(options));
        return lab.run(environment, command);
    }

    private static Path tools(String name, String filter) throws IOException {
        Path tools = Files.createDirectory(folder.resolve(name));
        program(tools, "mlxlink", "shift; '" + Lab.FILES.resolve("ibregs") + "' tool mstlink \"$@\" " + filter);
        return tools;
    }

    private static void program(Path tools, String name, String script) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(tools.resolve(name), "#!/bin/sh\n" + script + "\n"),
                PosixFilePermissions.fromString("rwx------"));
    }

    private static List<String> subjects(String table, String result) {
        return table.lines()
                .map(line -> line.split(" {2,}"))
                .filter(cells -> cells.length > 2 && cells[2].equals(result))
                .map(cells -> cells[1])
                .toList();
    }
}
