package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The work orders of {@code check --work-order}. */
class WorkOrderIT {
    @TempDir
    Path folder;

    @Test
    void aWorkOrderHasARowForEachActionInTheOrderOfRacks() throws IOException {
        Path plan = Files.writeString(folder.resolve("plan.csv"), """
            Cable ID,Source Rack,Source Device,Source Port,Destination Rack,Destination Device,Destination Port
            C1,R10,leaf04,10,R3,node058 mlx5_0,1
            =C2,R9,leaf05,21,R1,spine02,17
            C3,R9,leaf05,25,R1,spine01,17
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
                        && row.contains("'=C2")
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
        assertThat(folder.resolve("order.html")).content().contains("<td>&lt;b&gt;</td>");
    }
}
