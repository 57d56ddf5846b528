package org.ibscope.repair.internal.isolate;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.osgi.service.component.annotations.Component;

/** A switch forgets a disabled port when it restarts, and the bad cable is then back in use. */
@Component
@Finds(kind = Finds.Kind.CONFIGURATION, harm = Finds.Harm.NONE)
public final class IsolationLostCheck implements Check {
    @Override
    public String id() {
        return "isolation-lost";
    }

    @Override
    public int priority() {
        return 4;
    }

    @Override
    public Set<String> needs() {
        return Set.of(IsolationCollector.NAME);
    }

    @Override
    public boolean closesAtOnce() {
        return true;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return snapshot.get(IsolationCollector.Reading.class).isPresent()
                ? Optional.empty()
                : Optional.of("no record of isolations was read");
    }

    /** A record that has no isolations proves that none was lost. */
    @Override
    public Coverage coverage(Snapshot snapshot) {
        IsolationCollector.Reading reading =
                snapshot.get(IsolationCollector.Reading.class).orElseThrow();
        if (reading.out().isEmpty() && reading.enabled().isEmpty()) {
            return new Coverage.Builder("record")
                    .add(Coverage.NOWHERE, Evidence.JUDGED)
                    .build();
        }
        Coverage.Builder coverage = new Coverage.Builder("isolation");
        reading.enabled().forEach(each -> coverage.add(each.near().id(), Evidence.JUDGED));
        for (Isolation each : reading.out()) {
            PortId port = each.near().id();
            if (reading.unread().contains(each)) {
                // The runner would waive the port itself, because it is isolated.
                coverage.add(
                        new PortId(port.node(), 0),
                        Evidence.missing(
                                "the state of an isolated port is not known", "Ask the switch with ibportstate."));
            } else {
                coverage.add(
                        port,
                        each.isBusy(reading.time())
                                ? Evidence.exempt("isolate or restore is working on it")
                                : Evidence.JUDGED);
            }
        }
        return coverage.build();
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        IsolationCollector.Reading reading =
                snapshot.get(IsolationCollector.Reading.class).orElseThrow();
        return reading.enabled().stream()
                .map(each -> new Finding(
                                Severity.WARNING,
                                each
                                        + (each.busyUntil() == null
                                                ? ": the port is enabled again"
                                                : ": isolate or restore was killed, and the port is enabled")
                                        + ", though it was " + each.account(reading.time()),
                                "A switch enables its ports when it reboots. If the cable is still bad, run ibscope isolate again. If it was repaired, run ibscope restore.",
                                each.ends().map(Isolation.End::id).toList())
                        .withAction("Replace {}, which should be out of use."))
                .toList();
    }
}
