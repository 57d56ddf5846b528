package org.ibscope.discovery.internal.command;

import java.util.List;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.internal.ids.IdFaults;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.mad.MadService;
import org.ibscope.util.Json;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("ibidsverify")
@Command(description = {"Look for LIDs and GUIDs that are zero or used twice.", "Exits 1 if there are any."})
public final class IdsVerifyCommand extends DiagCommand {
    private final Snapshots snapshots;

    @Option(names = "-R", description = "Accepted for scripts: the fabric is always scanned again.")
    boolean rescan;

    @Activate
    public IdsVerifyCommand(@Reference MadService mad, @Reference Snapshots snapshots) {
        super(mad, "DGKLs");
        this.snapshots = snapshots;
    }

    @Override
    public int run(Invocation call) {
        Fabric fabric;
        try (Source source = Source.live(open(call), call)) {
            fabric = snapshots.fabric(source);
        }
        List<IdFaults.Fault> faults = IdFaults.of(fabric);
        if (json()) {
            Json.report()
                    .put("complete", fabric.complete())
                    .put("unread", fabric.gaps().stream().map(fabric::json))
                    .put(
                            "faults",
                            faults.stream()
                                    .map(fault -> Json.object()
                                            .put("message", fault.message())
                                            .put("port", fabric.json(fault.port()))))
                    .print(call.out());
        } else {
            faults.forEach(fault -> call.out().print(fault.message() + "\n"));
        }
        fabric.describeGaps().forEach(call::warn);
        return faults.isEmpty() && fabric.gaps().stream().noneMatch(gap -> gap.cause() == Gap.Cause.DUPLICATE_GUID)
                ? CLEAN
                : FINDINGS;
    }
}
