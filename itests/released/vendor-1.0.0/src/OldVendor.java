package com.example.old;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Layouts;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The source of vendor-1.0.0.jar: an attribute, a command, a collector and a check. */
public final class OldVendor {
    static final Layout<OldVendor> LAYOUT = Layout.of("OldNodeInfo", MadClass.SMP, 0x11, 40);
    static final Field<OldVendor> PORTS = LAYOUT.field("NumPorts", 24, 8);

    record Ports(long count) {}

    @Component
    public static final class Attribute implements Layouts {
        @Override
        public List<Layout<?>> layouts() {
            return List.of(LAYOUT);
        }
    }

    @Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
    @CommandName("old-ports")
    @Command(description = "Count a node's ports.")
    public static final class PortsCommand extends FabricCommand {
        @Parameters(paramLabel = "LID")
        private String target = "";

        @Activate
        public PortsCommand(@Reference MadService mad) {
            super(mad);
        }

        @Override
        public int run(Invocation call) {
            try (MadSession session = open(call)) {
                call.out().println(session.get(address(session, target), LAYOUT, 0).get(PORTS) + " ports");
                return CLEAN;
            }
        }
    }

    @Component
    public static final class PortsCollector implements Collector {
        @Override
        public String name() {
            return "old ports";
        }

        @Override
        public Set<String> serves() {
            return Set.of("old-ports");
        }

        @Override
        public Snapshot collect(Snapshot snapshot, Context context) {
            return snapshot.with(Ports.class, new Ports(context.session().get(Address.of(Route.LOCAL), LAYOUT, 0).get(PORTS)));
        }

        @Override
        public Optional<Json> save(Snapshot snapshot) {
            return snapshot.get(Ports.class).map(ports -> Json.object().put("count", ports.count()));
        }

        @Override
        public Snapshot restore(Snapshot snapshot, JsonInput saved) {
            return snapshot.with(Ports.class, new Ports(saved.get("count").number(255)));
        }
    }

    @Component
    public static final class PortsCheck implements Check {
        @Override
        public String id() {
            return "old-ports";
        }

        @Override
        public List<Finding> run(Snapshot snapshot) {
            return snapshot.get(Ports.class).stream()
                    .map(ports -> new Finding(Severity.INFO, "the local adapter has " + ports.count() + " port", "None.", List.of()))
                    .toList();
        }
    }
}
