package org.ibscope.itests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A faulty fabric of the lab, with secrets planted wherever a site has them. */
class SupportBundleIT {
    @TempDir
    Path folder;

    @Test
    void itHoldsNoSecretAndReplaysToTheSameFindings() throws IOException {
        Lab.requireMstflint();
        Path topology = Files.writeString(
                folder.resolve("topsecret.topo"),
                Files.readString(Lab.FILES.resolve("mixed.topo"))
                        .replace("\"node", "\"hushhost")
                        .replace("leaf", "hushleaf")
                        .replace("spine", "hushspine"));
        Path names = Files.writeString(
                folder.resolve("topsecret.map"), "# hushcomment\n0x0c42a10300000050 \"hushmapped mlx5_0\"\n");
        Path plan = Files.writeString(folder.resolve("topsecret.csv"), """
                Switch,Port,Host,Port,Rack,Owner
                hushleaf0,2,hushhost02,HCA-1,hushrack,hushowner
                hushleaf0,3,hushhost01,mlx5_0,hushrack,hushowner
                hushleaf0,20,hushabsent7,mlx5_0,hushrack,hushowner
                """);
        Path accept = Files.writeString(folder.resolve("topsecret.txt"), "link-width hushhost03 # hushticket\n");
        Path zip = folder.resolve("help.zip"), raw = folder.resolve("raw.pcapng");
        Map<String, String> environment =
                Map.of("IBSCOPE_STATE", folder.resolve("hushstate").toString(), "SUDO_USER", "hushuser");
        List<Object> options =
                List.of("--node-name-map", names, "--plan", plan, "--accept", accept, "-y", "0x687573686b657921");
        Outcome live;
        List<String> secrets = new ArrayList<>(List.of("hush", "topsecret", folder.toString()));
        try (Lab lab = new Lab(topology)) {
            lab.ibregs("fit", "1-4", "quantum2");
            lab.ibregs("fit", "11-21", "connectx6");
            lab.ibregs("plant", 3, 2, "PDDR.module_info", "module_info_ext=1", "rx_power_lane6=37");
            lab.ibregs("plant", 1, "*", "MTMP", "temperature=860");
            lab.console("PerformanceSet \"S-b8599f0300000030\"[1] PortCounters.SymbolErrorCounter=9");
            lab.ibscopeWith(environment, "isolate", "hushspine0", 2, "--reason", "hushreason", "--yes")
                    .expect(0);
            lab.console("Error \"H-0c42a10300000030\" 100");
            live = lab.ibscopeWith(environment, words(options, "--timeout", 50, "--record", raw, "check", "--json"));
            lab.ibscopeWith(environment, words(options, "--timeout", 50, "support-bundle", zip))
                    .expect(0);
        }

        for (String command : List.of("cables", "hardware")) {
            secrets.addAll(
                    InProcess.ibscope("--replay", raw, command, "--json").json().findValuesAsText("serialNumber"));
        }
        secrets.removeAll(List.of("", "null"));
        assertThat(Files.readString(raw, ISO_8859_1)).contains("hushhost").doesNotContain("hushkey!");
        assertThat(secrets).hasSizeGreaterThan(4);
        Path bundle = unpack(zip);
        try (Stream<Path> files = Files.list(bundle)) {
            assertThat(files).hasSize(8).allSatisfy(file -> {
                String bytes = Files.readString(file, ISO_8859_1).toLowerCase(Locale.ROOT);
                assertThat(secrets)
                        .as("in " + file)
                        .noneMatch(secret -> bytes.contains(secret.toLowerCase(Locale.ROOT))
                                || bytes.contains(HexFormat.of().formatHex(secret.getBytes(ISO_8859_1))));
            });
        }
        assertThat(bundle.resolve("events.jsonl")).content().contains("\"isolated\"");
        Path map = folder.resolve("help.zip.map");
        assertThat(map)
                .content()
                .contains("\thushhost01 mlx5_0\n", "user-1\thushuser\n", "\thushreason\n", "\t" + secrets.get(3));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(map)))
                .isEqualTo("rw-------");

        List<Object> command = new ArrayList<>();
        new Outcome(0, Files.readString(bundle.resolve("bundle.json")), "")
                .json()
                .get("replay")
                .forEach(word -> command.add(word.asText()));
        command.set(1, bundle.resolve(command.get(1).toString()));
        command.add("--json");
        Outcome replayed = InProcess.ibscopeIn(bundle, command.toArray()).expect(live.status());
        assertThat(gist(replayed.json())).containsExactlyInAnyOrderElementsOf(gist(live.json()));
        assertThat(live.json().get("findings").findValuesAsText("check"))
                .contains("optics", "temperature", "error-counters", "unreachable", "cabling");
        assertThat(replayed.out()).contains("by user-1: text-", "serial serial-");
        assertThat(replayed.json().get("accepted"))
                .hasSameSizeAs(live.json().get("accepted"))
                .isNotEmpty();
        assertThat(InProcess.ibscope("check", "--from", bundle.resolve("snapshot.json"))
                        .out())
                .contains("serial serial-", "by user-1");
    }

    private static Object[] words(List<Object> options, Object... first) {
        return Stream.concat(Stream.of(first), options.stream()).toArray();
    }

    private static List<String> gist(JsonNode report) {
        return report.get("findings")
                .valueStream()
                .map(finding -> finding.get("check") + " " + finding.get("severity")
                        + finding.get("ports").findValues("guid")
                        + finding.get("ports").findValues("port"))
                .toList();
    }

    private Path unpack(Path zip) throws IOException {
        Path bundle = Files.createDirectory(folder.resolve("ibscope-support"));
        try (ZipInputStream in = new ZipInputStream(Files.newInputStream(zip))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                Files.copy(in, bundle.resolve(Path.of(entry.getName()).getFileName()));
            }
        }
        return bundle;
    }
}
