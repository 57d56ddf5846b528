package org.ibscope.nodecheck.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Supplier;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.CollectorRunner;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.whiteboard.Whiteboard;
import org.junit.jupiter.api.Test;

class HostChecksTest {
    private static final PortId OWN = new PortId(new Guid(1), 1), FAR = new PortId(new Guid(2), 7);

    private record Undeclared(String id, Supplier<List<Finding>> findings) implements Check {
        @Override
        public List<Finding> run(Snapshot snapshot) {
            return findings.get();
        }
    }

    @Finds(kind = Finds.Kind.SWITCH, harm = Finds.Harm.NONE)
    private record OfSwitches(String id) implements Check {
        @Override
        public List<Finding> run(Snapshot snapshot) {
            throw new AssertionError();
        }
    }

    private record NoSession() implements Collector.Context {
        @Override
        public MadSession session() {
            throw new AssertionError();
        }

        @Override
        public void note(String message) {}

        @Override
        public void progress(Supplier<String> status) {}
    }

    private static List<AdapterCheck> chosen(Check... checks) {
        return new HostChecks(
                        Whiteboard.of(List.of(checks), HostChecks.Declared::of),
                        CollectorRunner.of(new Whiteboard.Members<>(List.of(), List.of())),
                        List.of("pcie"))
                .all();
    }

    private static AdapterCheck.Result judge(Supplier<List<Finding>> findings) {
        FabricBuilder builder = new FabricBuilder();
        builder.node(OWN.node(), NodeType.CA, 1).port(OWN.port());
        builder.origin(OWN);
        Snapshot adapter = Snapshot.of(builder.build());
        builder.node(FAR.node(), NodeType.SWITCH, 8).port(FAR.port());
        AdapterCheck.OwnCable cable =
                new AdapterCheck.OwnCable(builder.connect(OWN, FAR).build(), true);
        return chosen(new Undeclared("old", findings))
                .get(0)
                .check(adapter.with(AdapterCheck.OwnCable.class, cable), new NoSession());
    }

    private static Finding at(String message, PortId... ports) {
        return new Finding(Severity.ERROR, message, "", List.of(ports));
    }

    @Test
    void aCheckOfSwitchesOrWithTheIdOfARuleIsLeftOut() {
        assertThat(chosen(new OfSwitches("fans"), new Undeclared("pcie", List::of), new Undeclared("old", List::of)))
                .flatExtracting(AdapterCheck::ids)
                .containsExactly("old");
    }

    @Test
    void onlyAFindingAtTheAdapterOrItsCableCounts() {
        assertThat(judge(() -> List.of(
                                at("leaf", new PortId(FAR.node(), 0)),
                                at("subnet"),
                                at("adapter", new PortId(OWN.node(), 0)),
                                at("cable", FAR, OWN)))
                        .findings()
                        .get("old"))
                .extracting(Finding::message)
                .containsExactly("adapter", "cable");
    }

    @Test
    void aCheckWithoutAKindThatFailsOnOneCableCastsNoDoubt() {
        AdapterCheck.Result result = judge(() -> {
            throw new IllegalStateException("no spines");
        });
        assertThat(result.evidence().values()).extracting(Evidence::kind).containsExactly(Evidence.Kind.EXEMPT);
    }
}
