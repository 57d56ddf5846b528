package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The work orders of {@code check --work-order}. */
class WorkOrderIT {
    @TempDir
    Path folder;

    @Test
    void aWorkOrderHasARowForEachActionInTheOrderOfRacks() throws IOException {
        Path plan = Files.writeString(folder.resolve("plan.csv"), """
            Cable ID,Source Rack,Source Device,Source Port,Destination Rack,Destination Device,Destination Port
            C1,R10,leaf04,10,R3,node058 mlx5_0,1
            C2,R9,leaf05,21,R1,spine02,17
            =C3,R9,leaf05,25,R1,spine01,17
            """);
        Path faults = Files.write(
                folder.resolve("faults"),
                IntStream.rangeClosed(21, 25)
                        .mapToObj(port -> "pull leaf03 " + port)
                        .toList());
        Path order = folder.resolve("order.csv");
        InProcess.ibscope("--demo", "--faults", faults, "check", "--plan", plan, "--work-order", order)
                .expect(1);
        List<String> rows = Files.readAllLines(order);
        assertThat(rows)
                .noneMatch(row -> row.matches(".* and \\d+ more.*"))
                .filteredOn(row -> row.contains(",uplinks,"))
                .hasSize(5);
        assertThat(rows)
                .anyMatch(row -> row.startsWith("R9,leaf05,21,")
                        && row.contains("'=C3 / C2")
                        && row.contains("On leaf05, swap the plugs in ports 21 and 25."));
        assertThat(rows)
                .anyMatch(row -> row.startsWith(
                        "R10,leaf04,10,10,node058 mlx5_0 port 1,1,R3,C1,Simulated SIM-AOC-10M,SIMD000800A,"));
        assertThat(rows.stream().skip(1).map(row -> row.split(",", -1)[0]).distinct())
                .containsExactly("R1", "R9", "R10", "");
        InProcess.ibscope(
                        "--demo",
                        "check",
                        "--plan",
                        Files.writeString(plan, Files.readString(plan).replace("C1", "<b>")),
                        "--work-order",
                        folder.resolve("order.html"))
                .expect(1);
        assertThat(folder.resolve("order.html")).content().contains(">&lt;b&gt;</td>");
    }

    private static List<String> cells(String row) {
        return Stream.of(row.split(",(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)", -1))
                .map(cell -> cell.replaceAll("^\"|\"$", ""))
                .toList();
    }

    private static List<String> column(Path order, String heading) throws IOException {
        List<String> lines = Files.readAllLines(order);
        int index = cells(lines.get(0)).indexOf(heading);
        return lines.stream().skip(1).map(line -> cells(line).get(index)).toList();
    }

    enum Plan {
        BY_NUMBER,
        BY_LABEL,
        OF_HOSTS_ONLY,
        NONE
    }

    @ParameterizedTest
    @EnumSource
    void theStepsDoneInOrderLeaveTheFabricRight(Plan kind) throws IOException {
        List<MachineRoom> rooms = new ArrayList<>();
        List<String> checks = new ArrayList<>();
        for (int seed = 0; seed < Integer.getInteger("rooms", 25); seed++) {
            Random random = new Random(seed * 7919L + kind.name().hashCode());
            MachineRoom room = new MachineRoom();
            Path plan = room.writePlan(
                    folder.resolve(seed + ".plan"),
                    far -> kind != Plan.OF_HOSTS_ONLY || !far.isOnSwitch(),
                    kind == Plan.BY_LABEL,
                    random);
            Miswiring mistakes = new Miswiring(room, random);
            if (kind == Plan.NONE || kind == Plan.OF_HOSTS_ONLY) {
                mistakes.againstThePattern();
            } else {
                mistakes.anyhow();
            }
            rooms.add(room);
            checks.add("check --from '%s' --work-order '%s' %s"
                    .formatted(
                            room.writeTopology(folder.resolve(seed + ".topo")),
                            folder.resolve(seed + ".csv"),
                            kind == Plan.NONE ? "" : "--plan '" + plan + "'"));
        }
        InProcess.ibscope("shell", "-c", String.join("; ", checks));

        for (int seed = 0; seed < rooms.size(); seed++) {
            MachineRoom room = rooms.get(seed);
            List<String> steps = column(folder.resolve(seed + ".csv"), "Action");
            String story = "room " + seed + ":\n" + String.join("\n", steps);
            assertThatCode(() -> steps.forEach(new Technician(room)::follow))
                    .as(story)
                    .doesNotThrowAnyException();
            assertThat(room.off).as(story).isEmpty();
            if (kind != Plan.NONE) {
                assertThat(room.cables).as(story).containsExactlyInAnyOrderEntriesOf(new MachineRoom().cables);
            }
            assertThat(room.cables).as(story).hasSameSizeAs(new MachineRoom().cables);
            room.writeTopology(folder.resolve(seed + ".topo"));
        }
        assertThat(InProcess.ibscope("shell", "-c", String.join("; ", checks))
                        .out()
                        .lines()
                        .filter(line -> line.matches("(No faults|WARNING|ERROR).*")))
                .allMatch(line -> line.startsWith("No faults found"))
                .hasSameSizeAs(rooms);
    }

    @Test
    void aSwapThatThePlanAndTheRailsBothShowIsOneStep() throws IOException {
        Path order = folder.resolve("order.csv"), cases = Outcome.ROOT.resolve("itests/cases");
        InProcess.ibscope(
                        "--sim",
                        cases.resolve("pod-swapped.topo"),
                        "check",
                        "--plan",
                        cases.resolve("pod-plan.csv"),
                        "--work-order",
                        order)
                .expect(1);
        assertThat(column(order, "Action"))
                .singleElement()
                .asString()
                .matches("Swap the plugs in gpu005 mlx5_[34] port 1 and gpu005 mlx5_[34] port 1.");
    }

    @Test
    void anOrderSaysWhenTheRunWasNotWhole() throws IOException {
        Path faults = Files.writeString(folder.resolve("faults"), "dead leaf06");
        Path csv = folder.resolve("order.csv"), page = folder.resolve("order.html");
        for (Path order : List.of(csv, page)) {
            InProcess.ibscope(
                            "--demo",
                            "--faults",
                            faults,
                            "--timeout",
                            20,
                            "check",
                            "--only",
                            "uplinks",
                            "--work-order",
                            order)
                    .expect(3);
            assertThat(order).content().contains("This order may be incomplete: part of the fabric could not be read");
        }
        InProcess.ibscope("--demo", "check", "--only", "rails", "--work-order", csv)
                .expect(3);
        assertThat(column(csv, "Action")).singleElement().asString().contains("rails could not judge");
    }

    @Test
    void aCableThatIsRepairedAndMovedIsRepairedWhereTheOrderNamesIt() throws IOException {
        Path plan = Files.writeString(folder.resolve("plan.csv"), "leaf04,9,node058,1\n"),
                order = folder.resolve("order.csv");
        InProcess.ibscope("--demo", "check", "--only", "cabling,link-speed", "--plan", plan, "--work-order", order)
                .expect(1);
        assertThat(column(order, "Check")).containsExactly("link-speed", "cabling");
        assertThat(column(order, "After")).containsExactly("", "1");
        assertThat(column(order, "Action").get(1))
                .startsWith("On leaf04, swap the plugs in ports 10 and 9. Ask first")
                .contains("node057");
    }

    @Test
    void aRealPlanGivesTheTechniciansStepsAndNoOthers() throws IOException {
        Path order = folder.resolve("order.csv");
        InProcess.ibscope(
                        "check",
                        "--from",
                        Lab.realFabric("hdr-director-putty.topo"),
                        "--plan",
                        Lab.realFabric("hdr-director-switch_to_host.ndt"),
                        "--plan",
                        Lab.realFabric("hdr-director-switch_to_switch.ndt"),
                        "--work-order",
                        order)
                .expect(1);
        assertThat(column(order, "Check")).hasSize(5 + 3 + 5).containsOnly("cabling", "missing-adapter", "uplinks");
        assertThat(String.join("\n", column(order, "Action")))
                .containsSubsequence("Check that SAT11-0102-0903-05IB0 is", "05IB0 port 9 ", "05IB0 port 10 ")
                .contains("swap the plugs in ports 16 and 17. Ask first");
    }
}
