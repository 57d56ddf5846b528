package org.ibscope.discovery.internal.command;

import java.nio.file.Path;
import java.util.List;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.internal.print.Exports;
import org.ibscope.discovery.internal.print.NetDiscoverPrinter;
import org.ibscope.fabric.Fabric;
import org.ibscope.mad.MadService;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** ibhosts and its kin. The originals are scripts, with statuses of their own. */
@Command(exitCodeOnUsageHelp = 255, exitCodeOnInvalidInput = 255)
public abstract class NodeListCommand extends DiagCommand {
    private final Snapshots snapshots;
    private final List<NodeType> types;

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "Read a saved topology in place of scanning.")
    private @Nullable Path file;

    NodeListCommand(MadService mad, Snapshots snapshots, NodeType... types) {
        super(mad, "DGKLs");
        this.snapshots = snapshots;
        this.types = List.of(types);
    }

    @Override
    public int run(Invocation call) {
        NodeNames names = file != null ? NodeNames.NONE : names(call, null);
        Fabric fabric;
        try (Source source = file != null ? Source.saved(file, call) : Source.live(open(call), call)) {
            fabric = snapshots.fabric(source);
        }
        if (json()) {
            Exports.json(fabric.withNames(names), types).print(call.out());
        } else {
            types.forEach(new NetDiscoverPrinter(fabric, names, call.out())::headers);
        }
        fabric.describeGaps().forEach(call::warn);
        return CLEAN;
    }

    @Override
    public int failureStatus(IbException failure) {
        return file != null ? 1 : FAILED;
    }

    @Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
    @CommandName("ibhosts")
    @Command(description = "List the channel adapters.")
    public static final class Hosts extends NodeListCommand {
        @Activate
        public Hosts(@Reference MadService mad, @Reference Snapshots snapshots) {
            super(mad, snapshots, NodeType.CA);
        }
    }

    @Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
    @CommandName("ibswitches")
    @Command(description = "List the switches.")
    public static final class Switches extends NodeListCommand {
        @Activate
        public Switches(@Reference MadService mad, @Reference Snapshots snapshots) {
            super(mad, snapshots, NodeType.SWITCH);
        }
    }

    @Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
    @CommandName("ibrouters")
    @Command(description = "List the routers.")
    public static final class Routers extends NodeListCommand {
        @Activate
        public Routers(@Reference MadService mad, @Reference Snapshots snapshots) {
            super(mad, snapshots, NodeType.ROUTER);
        }
    }

    @Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
    @CommandName("ibnodes")
    @Command(description = "List the channel adapters and the switches.")
    public static final class Nodes extends NodeListCommand {
        @Activate
        public Nodes(@Reference MadService mad, @Reference Snapshots snapshots) {
            super(mad, snapshots, NodeType.CA, NodeType.SWITCH);
        }
    }
}
