package org.ibscope.health.internal;

import java.util.Map;
import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.ScanOptions;
import org.ibscope.discovery.Discovery;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.internal.counters.CommandContext;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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
    private final BundleContext bundles;

    @Mixin
    private final ScanOptions scan = new ScanOptions();

    @Option(
            names = "--routes",
            arity = "0..1",
            paramLabel = "PATH",
            description = "Check the routing too: the live tables, or those saved in a file or folder.")
    private @Nullable String routes;

    @Activate
    public CheckCommand(
            @Reference MadService mad,
            @Reference Discovery discovery,
            @Reference Examiner examiner,
            BundleContext bundles) {
        super(mad);
        this.discovery = discovery;
        this.examiner = examiner;
        this.bundles = bundles;
    }

    /** A component that throws as it is made never reaches the examiner, so its absence must be told here. */
    private void warnOfMissing(Class<?> type, Invocation call) {
        try {
            for (ServiceReference<?> reference : bundles.getServiceReferences(type, null)) {
                if (bundles.getService(reference) != null) {
                    bundles.ungetService(reference);
                } else if (reference.getBundle() != null) {
                    call.warn("carrying on without " + reference.getProperty("component.name")
                            + "; ibscope bundles says why");
                }
            }
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public int run(Invocation call) {
        warnOfMissing(Check.class, call);
        warnOfMissing(Collector.class, call);
        NodeNames names = names(call, scan.nameMap());
        Snapshot snapshot;
        try (MadSession session = open(call, scan::limit)) {
            snapshot = examiner.collect(
                    Snapshot.of(discovery
                                    .scan(session, vendorProbes(call), call::progress)
                                    .withNames(names))
                            .withSettings(
                                    routes == null
                                            ? Map.of()
                                            : Map.of(
                                                    "routes",
                                                    routes.isEmpty()
                                                            ? ""
                                                            : call.path(routes).toString())),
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
