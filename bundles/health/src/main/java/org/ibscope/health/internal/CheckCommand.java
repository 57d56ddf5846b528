package org.ibscope.health.internal;

import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.ScanOptions;
import org.ibscope.discovery.Discovery;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.internal.counters.CommandContext;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("check")
@Command(
        description = {
            "Scan the fabric, read its counters, and report its faults.",
            "It writes nothing. Exits 0 if clean, 1 with warnings or errors, 2 for bad usage, and 3 if part of the fabric could not be read."
        })
public final class CheckCommand extends FabricCommand {
    private final Discovery discovery;
    private final Examiner examiner;

    @Mixin
    private final ScanOptions scan = new ScanOptions();

    @Activate
    public CheckCommand(@Reference MadService mad, @Reference Discovery discovery, @Reference Examiner examiner) {
        super(mad);
        this.discovery = discovery;
        this.examiner = examiner;
    }

    @Override
    public int run(Invocation call) {
        NodeNames names = names(call, scan.nameMap());
        Snapshot snapshot;
        try (MadSession session = open(call, scan::limit)) {
            snapshot = examiner.collect(
                    discovery.scan(session, vendorProbes(call), call::progress).withNames(names),
                    new CommandContext(session, call));
        }
        Report report = examiner.judge(snapshot);
        if (json()) {
            report.json().print(call.out());
        } else {
            TextReport.print(report, call.out());
        }
        return report.exitStatus();
    }
}
