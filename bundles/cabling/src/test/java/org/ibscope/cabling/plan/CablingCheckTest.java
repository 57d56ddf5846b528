package org.ibscope.cabling.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.file.FabricFiles;
import org.ibscope.mad.MadSession;
import org.ibscope.sim.internal.Wiring;
import org.ibscope.util.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CablingCheckTest {
    private static final String FACTORY = "MT4123 ConnectX6 Mellanox Technologies";

    private static final PlanCollector COLLECTOR = new PlanCollector(new FabricFiles(List.of()));

    private static final Collector.Context NO_CONTEXT = new Collector.Context() {
        @Override
        public MadSession session() {
            throw new AssertionError("a plan sends nothing");
        }

        @Override
        public void note(String message) {}

        @Override
        public void progress(Supplier<String> status) {}
    };

    @TempDir
    Path folder;

    private static List<String> words(Snapshot snapshot) {
        return new CablingCheck()
                .run(snapshot).stream()
                        .map(finding -> finding.severity() + " " + finding.message())
                        .toList();
    }

    private static List<String> against(Wiring plan, Wiring now) {
        Fabric fabric = now.build();
        return words(Snapshot.of(fabric)
                .with(PlanComparison.class, new PlanComparison(CablingPlan.of(plan.build(), "plan"), fabric)));
    }

    private static List<String> after(UnaryOperator<Wiring> change) {
        return against(Wiring.tree(), change.apply(Wiring.tree()));
    }

    private List<String> tables(Wiring now, String... tables) throws IOException {
        return words(COLLECTOR.loadSaved(prepared(now, tables)));
    }

    private List<String> coverage(Wiring now, String table) throws IOException {
        Snapshot snapshot = COLLECTOR.loadSaved(prepared(now, table));
        Coverage coverage = new CablingCheck().coverage(snapshot);
        return Stream.of(
                        Stream.of(coverage.share()),
                        coverage.exempt().stream().map(part -> "exempt " + coverage.describe(part, snapshot.fabric())),
                        coverage.unproven().stream()
                                .map(part -> "missing " + coverage.describe(part, snapshot.fabric())))
                .flatMap(lines -> lines)
                .map(line -> line.replace(folder + "/", ""))
                .toList();
    }

    private Snapshot prepared(Wiring now, String... tables) throws IOException {
        List<String> files = new ArrayList<>();
        for (String table : tables) {
            files.add(Files.writeString(folder.resolve("plan" + files.size()), table)
                    .toString());
        }
        return COLLECTOR.prepare(Snapshot.of(now.build()).withSettings(Map.of("plan", files)));
    }

    private static String table(Wiring wiring) {
        return wiring.build().links().stream()
                .map(link -> Text.csvRow(
                                link.a().node(),
                                link.a().number(),
                                link.b().node(),
                                link.b().number()) + "\n")
                .collect(Collectors.joining());
    }

    @Test
    void eachMiswireIsOneFinding() {
        assertThat(after(tree -> tree)).isEmpty();
        assertThat(after(tree -> tree.pull("leaf0", 11)))
                .containsExactly("warning leaf0 port 11 <-> spine0 port 1: the cable is missing");
        assertThat(after(tree -> tree.cable("leaf0", 20, "leaf1", 20)))
                .containsExactly("warning leaf0 port 20 <-> leaf1 port 20: the cable is extra, not in the plan");
        assertThat(after(tree -> tree.cable("leaf0", 7, "node1 mlx5_0", 1)))
                .singleElement()
                .asString()
                .endsWith("on leaf0, move from port 7 to 2");
        assertThat(after(tree -> tree.cable("leaf3", 7, "node1 mlx5_0", 1)))
                .singleElement()
                .asString()
                .endsWith("move from leaf3 port 7 to leaf0 port 2");
        assertThat(after(tree -> tree.cable("leaf0", 11, "spine1", 9)))
                .singleElement()
                .asString()
                .endsWith("move from spine1 port 9 to spine0 port 1");
        assertThat(after(tree -> tree.pull("leaf0", 11).cable("leaf0", 19, "spine0", 9)))
                .singleElement()
                .asString()
                .contains("from port 19 to 11", "from port 9 to 1");
        assertThat(after(tree -> tree.cable("leaf0", 11, "spine0", 2).cable("leaf1", 11, "spine0", 1)))
                .singleElement()
                .asString()
                .containsPattern("in spine0 port . and port . are swapped");
    }

    @Test
    void anAbsentOrNewSwitchIsOneFinding() {
        assertThat(after(tree -> tree.remove("leaf1")))
                .singleElement()
                .asString()
                .startsWith("error leaf1 is absent, with 8 planned cables");
        assertThat(against(Wiring.tree().remove("leaf1"), Wiring.tree()))
                .singleElement()
                .asString()
                .startsWith("warning The plan does not have leaf1, with 8 extra");
    }

    @Test
    void whatIsUnreadOnEitherSideIsNoFindingButAPulledCableBesideItIs() {
        Supplier<Wiring> dead = () -> {
            Wiring tree = Wiring.tree().remove("leaf1");
            IntStream.range(0, 4).forEach(spine -> tree.silence("spine" + spine, 2));
            return tree;
        };
        assertThat(against(Wiring.tree(), dead.get().pull("leaf0", 1)))
                .singleElement()
                .asString()
                .contains("leaf0 port 1 <-> node0");
        assertThat(against(dead.get(), Wiring.tree())).isEmpty();
    }

    @Test
    void replacedHardwareIsNoMiswireButAnotherHostIs() {
        assertThat(after(tree -> tree.replace("node0 mlx5_0", FACTORY)
                        .replace("node1 mlx5_0", FACTORY)
                        .replace("node5 mlx5_0", "node5 mlx5_0")
                        .replace("node6 mlx5_0", "node6 HCA-1")
                        .replace("spine2", "spine2")
                        .replace("leaf0", "Quantum Mellanox Technologies")))
                .singleElement()
                .asString()
                .startsWith("info 6 nodes replaced");
        assertThat(after(tree -> tree.replace("node0 mlx5_0", "other mlx5_0")))
                .singleElement()
                .asString()
                .endsWith("another device here, node0 mlx5_0");
    }

    @Property(tries = 100, seed = "1")
    void anyTwoHostsThatTradePlacesAreOneSwap(
            @ForAll @IntRange(max = 15) int one, @ForAll @IntRange(min = 1, max = 15) int step) {
        int other = (one + step) % 16;
        assertThat(after(tree -> tree.cable("leaf" + one / 4, one % 4 + 1, "node" + other + " mlx5_0", 1)
                        .cable("leaf" + other / 4, other % 4 + 1, "node" + one + " mlx5_0", 1)))
                .singleElement()
                .asString()
                .contains("are swapped");
    }

    @Test
    void aTableOfAPartCallsNothingExtraButOneOfNearlyAllDoes() throws IOException {
        assertThat(tables(Wiring.tree(), "LEAF0,1,node0,1\n"))
                .singleElement()
                .asString()
                .startsWith("info 1 cable as planned. The plan does not cover 31 other");
        assertThat(tables(Wiring.tree(), table(Wiring.tree().pull("leaf0", 1))))
                .singleElement()
                .asString()
                .contains("node0", "extra");
        assertThat(tables(Wiring.tree(), table(Wiring.tree().pull("leaf0", 1)), "node0,1,leaf0,1\nspine0,1,leaf0,11"))
                .isEmpty();
    }

    @Test
    void aHostsNameStandsForAnyOfItsAdapters() throws IOException {
        String plan = "node0,1,leaf0,1\nnode0,1,leaf1,5\n";
        assertThat(tables(Wiring.tree().cable("leaf1", 6, "node0 mlx5_1", 1), plan)
                        .get(0))
                .endsWith("move from port 6 to 5");
    }

    @Test
    void aPlanThatCannotBeRightIsRefused() {
        assertThatThrownBy(() -> tables(Wiring.tree(), "leaf0,1,node0,1", "node1,1,Leaf0,1"))
                .hasMessageContainingAll("contradicts itself", "plan0, line 1", "plan1, line 1");
        assertThatThrownBy(() -> tables(Wiring.tree(), "leaf0,1,leaf0,1")).hasMessageContaining("to itself");
        assertThatThrownBy(() -> tables(Wiring.tree(), "leaf0,1,node0,1", "x,1,y,1"))
                .hasMessageContaining("plan1 matches nothing");
        assertThatThrownBy(() -> tables(Wiring.tree(), "From,Port,To,Port\n")).hasMessageContaining("has no cables");
        assertThatThrownBy(() -> tables(Wiring.tree(), "hello")).hasMessageContaining("Nor is it a table");
        assertThatThrownBy(() -> tables(Wiring.tree().replace("leaf1", "leaf0"), "leaf0,1,node0,1"))
                .hasMessageContaining("but 2 nodes have that name");
    }

    @Test
    void eachRowIsJudgedOrNamed() throws IOException {
        assertThat(coverage(
                        Wiring.tree().disable("leaf0", 2).silence("leaf0", 3).replace("node3 mlx5_0", FACTORY), """
                        leaf0,,node9,
                        leaf0,1,node0,1
                        leaf0,2,node1,1
                        leaf0,3,node2,1
                        leaf0,4,node3,1
                        leaf0,5,,
                        leaf0,6,,
                        #leaf1,1,node4,1
                        # Rack 2
                        """))
                .containsExactly(
                        "1 of 8 rows",
                        "exempt leaf0 port 2: the port is disabled",
                        "exempt taken for a heading (plan0, line 1)",
                        "exempt 2 rows: no cable, since an end is empty (plan0, lines 6, 7)",
                        "exempt a comment, since it begins with # (plan0, line 8)",
                        "missing leaf0 port 3: the cable is in a part of the fabric that was not read",
                        "missing leaf0 port 4: the adapter there does not tell its name, so it may be another host's");
    }

    @Test
    void aPlanOfWhichNothingCouldBeReadIsUnproven() throws IOException {
        assertThat(coverage(Wiring.tree().silence("leaf0", 3), "x,1,y,1"))
                .containsExactly("0 of 1 row", "missing the plan could not be compared with the fabric");
    }

    @Test
    void aPlanThatIsCutShortIsUnproven() throws IOException {
        assertThat(coverage(Wiring.tree(), """
                        Switch 40 "S-0000000000000001" # "leaf0" base port 0 lid 1 lmc 0
                        [1] "H-0000000000000002"[1](2) # "node0 mlx5_0" lid 2 4xHDR
                        """)).anyMatch(line -> line.startsWith("missing part of the plan is lost"));
    }

    @Test
    void aPortThatTheSwitchLacksIsRefused() {
        assertThatThrownBy(() -> tables(Wiring.tree(), "leaf0,1,node0,1\nleaf0,41,node1,1"))
                .hasMessageContainingAll("line 2", "leaf0 has no port 41");
    }

    @Test
    void theLabelsOfASwitchThatIsKnownOnlyByItsPlaceAreCompared() throws IOException {
        Wiring now = Wiring.tree().radix(64).replace("spine0", "Quantum-2 Mellanox Technologies");
        assertThat(tables(now, "leaf0,6/1,spine0,1/1\nleaf1,6/1,spine0,9/2"))
                .anyMatch(line -> line.contains("move from port 2 to 18"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2/1", "90/1"})
    void aLabelThatTheSwitchTellsWinsOverTheModels(String label) throws IOException {
        Wiring now = Wiring.tree().radix(label.equals("2/1") ? 149 : 40);
        Snapshot loaded = COLLECTOR.load(prepared(now, "leaf0," + label + ",node0,1"));
        Snapshot read = loaded.withMeasurements(List.of(PortLabels.READ.at(now.id("leaf0", 1), label)));
        assertThat(words(COLLECTOR.collect(read, NO_CONTEXT)))
                .singleElement()
                .asString()
                .startsWith("info 1 cable as planned");
    }
}
