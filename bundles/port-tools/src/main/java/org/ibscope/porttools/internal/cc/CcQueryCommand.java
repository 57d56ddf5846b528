package org.ibscope.porttools.internal.cc;

import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.MadService;
import org.ibscope.util.Json;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("ibccquery")
@Command(
        description = {
            "Read a node's congestion control.",
            "Operations: ClassPortInfo (CP), CongestionInfo (CI), CongestionKeyInfo (CK), CongestionLog (CL), SwitchCongestionSetting (SS), SwitchPortCongestionSetting (SP), CACongestionSetting (CS), CongestionControlTable (CT), Timestamp (TI)."
        })
public final class CcQueryCommand extends CongestionCommand {
    @Parameters(index = "2", arity = "0..1", paramLabel = "PORT", description = "For SP: only this port.")
    private String portText = "0";

    @Activate
    public CcQueryCommand(@Reference MadService mad) {
        super(mad);
    }

    @Override
    public int run(Invocation call) {
        Attribute attribute = attribute();

        return inSession(call, false, (session, address) -> {
            AttributeReader reading = new AttributeReader(session, address);
            Json fields = reading.read(attribute, portOf(session, address, portText), showKeys());
            if (!json()) {
                call.out().print("# " + attribute.longName + ": " + describe(session, address) + "\n" + reading.text());
            }
            return fields;
        });
    }
}
