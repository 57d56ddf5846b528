package org.ibscope.porttools.internal;

import java.util.Objects;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.IbException;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("sminfo")
@Command(
        description = {
            "Show a subnet manager's state.",
            "With a MODIFIER other than 0 it sends that control to the manager, which is a write."
        })
public final class SmInfoCommand extends DiagCommand {
    private static final Format STATES =
            Format.names("???", "SMINFO_NOTACT", "SMINFO_DISCOVER", "SMINFO_STANDBY", "SMINFO_MASTER");

    @Option(
            names = {"-s", "--state"},
            paramLabel = "0-3",
            description = "The state to send.")
    private String state = Integer.toString(SmInfo.STANDBY);

    @Option(
            names = {"-p", "--priority"},
            paramLabel = "0-15",
            description = "The priority to send.")
    private String priority = "0";

    @Option(
            names = {"-a", "--activity"},
            paramLabel = "N",
            description = "The activity count to send.")
    private String activity = "0";

    @Parameters(index = "0", arity = "0..1", paramLabel = "ADDRESS", description = "The master by default.")
    private @Nullable String target;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "MODIFIER",
            description = "1 handover, 2 acknowledge, 3 disable, 4 standby, 5 discover.")
    private String modifierText = "0";

    @Activate
    public SmInfoCommand(@Reference MadService mad) {
        super(mad, "K");
    }

    @Override
    public int run(Invocation call) {
        int control = Numbers.parseInt("modifier", modifierText, 0, Integer.MAX_VALUE);
        Data<SmInfo> own = SmInfo.LAYOUT
                .builder()
                .set(SmInfo.STATE, Numbers.parse("state", state, 0, SmInfo.STATE.max()))
                .set(SmInfo.PRIORITY, Numbers.parse("priority", priority, 0, SmInfo.PRIORITY.max()))
                .set(SmInfo.ACTIVITY, Numbers.parse("activity count", activity, 0, SmInfo.ACTIVITY.max()))
                .build();
        try (MadSession session = open(call, options -> control == 0 ? options : options.withWrites())) {
            Address address = target != null ? address(session, target) : master(session.localPort());
            // A control is sent once: no reading of SMInfo can tell whether it arrived.
            Data<SmInfo> info = session.call(
                            control == 0 ? Request.get(address, own, 0) : Request.set(address, own, control))
                    .data();
            Lid lid = Objects.requireNonNullElse(address.lid(), Lid.NONE);
            String stateName = STATES.text(info.get(SmInfo.STATE), 4);
            if (json()) {
                Json.report()
                        .put("lid", lid.isUnicast() ? lid.value() : null)
                        .put("guid", info.text(SmInfo.GUID))
                        .put("activity", info.get(SmInfo.ACTIVITY))
                        .put("priority", info.get(SmInfo.PRIORITY))
                        .put("state", info.get(SmInfo.STATE))
                        .put("stateName", stateName)
                        .print(call.out());
            } else {
                call.out()
                        .printf(
                                "sminfo: sm lid %s sm guid 0x%x, activity count %d priority %d state %d %s\n",
                                lid,
                                info.get(SmInfo.GUID),
                                info.get(SmInfo.ACTIVITY),
                                info.get(SmInfo.PRIORITY),
                                info.get(SmInfo.STATE),
                                stateName);
            }
            return CLEAN;
        }
    }

    private static Address master(LocalPort port) {
        if (!port.smLid().isUnicast()) {
            throw new IbException(port.name() + " knows of no subnet manager. Is one running?");
        }
        return Address.of(port.smLid());
    }
}
