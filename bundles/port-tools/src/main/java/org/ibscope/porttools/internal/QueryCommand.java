package org.ibscope.porttools.internal;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Layouts;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("query")
@Command(description = {"Read any attribute that a bundle has registered.", "Without operands it lists them."})
public final class QueryCommand extends FabricCommand {
    @Reference(policy = ReferencePolicy.DYNAMIC)
    private volatile List<Layouts> providers = List.of();

    @Parameters(index = "0", arity = "0..1", paramLabel = "ATTRIBUTE", description = "Its name.")
    private @Nullable String name;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "ADDRESS",
            description = "A LID or a name, a route with -D, or a port GUID with -G.")
    private @Nullable String target;

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "MODIFIER",
            description = "The attribute modifier, or for counters the port; 0 by default.")
    private String modifierText = "0";

    @Activate
    public QueryCommand(@Reference MadService mad) {
        super(mad, "CPtyYzvDGK");
    }

    @Override
    public int run(Invocation call) {
        Map<String, Layout<?>> known = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Layouts provider : providers) {
            try {
                provider.layouts().forEach(layout -> known.putIfAbsent(layout.name(), layout));
            } catch (RuntimeException | LinkageError e) {
                call.warn("continuing without the attributes of "
                        + provider.getClass().getName() + ": " + e);
            }
        }
        if (name == null) {
            if (json()) {
                Json.report().put("attributes", List.copyOf(known.keySet())).print(call.out());
            } else {
                known.keySet().forEach(call.out()::println);
            }
            return CLEAN;
        }
        Layout<?> layout = known.get(name);
        if (layout == null) {
            throw new InputException(
                    "no bundle has registered an attribute " + Text.quote(name) + "; ibscope query lists them");
        }
        if (target == null) {
            throw usage("Give an address");
        }
        Data<?> data = read(call, layout, target);
        if (json()) {
            Json.report()
                    .put("attribute", layout.name())
                    .put("address", target)
                    .put("fields", data.json(showKeys()))
                    .print(call.out());
        } else {
            call.out().print(data.dump(showKeys()));
        }
        return CLEAN;
    }

    private <T> Data<T> read(Invocation call, Layout<T> layout, String where) {
        try (MadSession session = openAt(call, where, options -> options)) {
            Address address = addressOfPort(session, where, modifierText);
            String number =
                    isPortLabel(modifierText) ? Integer.toString(portOf(session, address, modifierText)) : modifierText;
            Data.Builder<T> selector = layout.builder();
            int modifier = 0;
            if (layout.member("PortSelect").orElse(null) instanceof Field<T> port) {
                selector.set(port, Numbers.parse("port", number, 0, port.max()));
            } else {
                modifier = (int) Numbers.parse("modifier", number, 0, 0xffffffffL);
            }

            if (address.route() != null && !layout.madClass().equals(MadClass.SMP)) {
                throw new InputException(layout.name() + " needs a LID, not a route");
            }
            return session.call(Request.get(address, selector.build(), modifier))
                    .data();
        }
    }
}
