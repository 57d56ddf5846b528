package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What has been released stays. itests/released/ lists it, and -Dreleased.add adds what is new to the lists. */
class ReleasedIT {
    private static final Path RELEASED = Outcome.ROOT.resolve("itests/released");
    private static final boolean ADD = Boolean.getBoolean("released.add");

    @TempDir
    Path folder;

    private static List<String> listed(String name) throws IOException {
        return Files.readAllLines(RELEASED.resolve(name));
    }

    private static void hold(String name, Set<String> present) throws IOException {
        List<String> released = listed(name);
        assertThat(released.stream().filter(line -> !present.contains(line)))
                .as("what %s lists, but is gone", name)
                .isEmpty();
        if (ADD) {
            Files.write(RELEASED.resolve(name), new TreeSet<>(present));
        }
        assertThat(listed(name)).isNotEmpty();
    }

    @Test
    void commandsKeepTheirOptions() throws IOException {
        Outcome.ibscope("manual", folder).expect(0);
        Set<String> options = new TreeSet<>();
        Pattern.compile("(?m)^ +([\\w.-]*):-\\*\\) words='(.*)'")
                .matcher(Files.readString(folder.resolve("bash-completion/completions/ibscope")))
                .results()
                .forEach(command -> Stream.of(command.group(2).split(" "))
                        .forEach(option -> options.add((command.group(1) + " " + option).strip())));
        hold("options.txt", options);
    }

    @Test
    void reportsKeepTheirMembers() throws IOException {
        Set<String> members = new TreeSet<>();
        for (String command : List.of(
                "bundles",
                "cables",
                "check",
                "counters",
                "explain --nodes node[001-040]",
                "hardware",
                "impact spine02",
                "node-check",
                "diff " + RELEASED.resolve("snapshot-v1.json"),
                "firmware",
                "ibaddr",
                "iblinkinfo",
                "ibqueryerrors",
                "ibroute 1",
                "ibstat",
                "ibtracert 11 90",
                "perfquery 1 1",
                "routes",
                "saquery NR",
                "sminfo",
                "smpquery nodeinfo 1",
                "topology")) {
            String[] words = command.split(" ", command.startsWith("diff") ? 2 : 0);
            Object[] line = Stream.concat(
                            Stream.of("--demo", words[0], "--json"),
                            Stream.of(words).skip(1))
                    .toArray();
            addMembers(
                    words[0] + " ",
                    (command.equals("bundles") ? Outcome.ibscope(line) : InProcess.ibscope(line)).json(),
                    members);
        }
        hold("json.txt", members);
    }

    private static void addMembers(String path, JsonNode json, Set<String> members) {
        if (json.isObject()) {
            json.properties().forEach(member -> addMembers(path + "." + member.getKey(), member.getValue(), members));
        } else if (json.isArray()) {
            members.add(path + "[]");
            json.forEach(item -> addMembers(path + "[]", item, members));
        } else {
            members.add(path);
        }
    }

    @Test
    void theServiceKeepsItsMetricsAndRoutes() throws Exception {
        Set<String> served = new TreeSet<>();
        try (Background service = new Background(
                Map.of("IBSCOPE_STATE", folder.toString()),
                Outcome.IBSCOPE,
                "--demo",
                "serve",
                "--listen",
                "127.0.0.1:0",
                "--interval",
                1)) {
            service.await(
                    () -> service.json("api/v1/status"),
                    status -> status.get("sweeps").asInt() > 2);
            service.text("metrics")
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.replaceAll("=\"(\\\\.|[^\"\\\\])*+\"| \\S+$", ""))
                    .forEach(served::add);
            // A series may gain labels, since a query names only those that it uses.
            for (String released : Files.readAllLines(RELEASED.resolve("served.txt"))) {
                List<String> parts = List.of(released.split("[{,}]", -1));
                if (served.stream()
                        .anyMatch(series -> series.startsWith(parts.get(0) + "{")
                                && List.of(series.split("[{,}]", -1)).containsAll(parts))) {
                    served.add(released);
                }
            }
            for (String route : List.of(
                    "status",
                    "findings",
                    "topology",
                    "top",
                    "ports/0xb8599f0300d00090/1",
                    "events",
                    "history/leaf05/7",
                    "bundles")) {
                addMembers("/api/v1/" + route.split("/")[0] + " ", service.json("api/v1/" + route), served);
            }
        }
        hold("served.txt", served);
    }

    @Test
    void aSnapshotOfVersion1OpensWhole() {
        Outcome outcome = InProcess.ibscope(
                        "check", "--json", "--static-routing", "--from", RELEASED.resolve("snapshot-v1.json"))
                .expect(1);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.findings())
                .contains(
                        "error-counters leaf0000:2 node00001:1",
                        "link-width leaf0001:1 node00002:1",
                        "firmware node00003:0");
        assertThat(outcome.json().get("checks").valueStream())
                .filteredOn(check -> check.get("status").asText().equals("passed"))
                .map(check -> check.get("id").asText())
                .contains("subnet-manager", "partitions", "routing", "credit-loop");
    }

    @Test
    void eventsOfVersion1AreRead() throws IOException {
        Files.copy(RELEASED.resolve("events-v1.jsonl"), folder.resolve("events.jsonl"));
        Outcome outcome = Outcome.run(
                        Map.of("IBSCOPE_STATE", folder.toString()), Outcome.IBSCOPE, "--demo", "events", "--json")
                .expect(0);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.json().findValuesAsText("type")).containsExactly("started", "link-down", "link-up");
        assertThat(outcome.json().findValuesAsText("description")).isNotEmpty();
    }

    @Test
    void aProfileOfVersion1Holds() {
        Path profile = RELEASED.resolve("v1.profile");
        assertThat(Outcome.ibscope("--demo", "--profile", profile, "ibportstate", "-D", "0,1", 2, "disable")
                        .expect(255)
                        .err())
                .contains("read-only");
        assertThat(Outcome.ibscope("--demo", "--profile", profile, "check")
                        .expect(2)
                        .err())
                .contains("leaves that out");
    }
}
