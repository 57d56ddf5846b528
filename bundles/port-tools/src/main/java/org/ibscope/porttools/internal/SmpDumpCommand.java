package org.ibscope.porttools.internal;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HexFormat;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("smpdump")
@Command(description = "Read any SMP attribute by its number, and print its bytes.")
public final class SmpDumpCommand extends DiagCommand {
    private static final int ROW_BYTES = 16;

    @Option(
            names = {"-s", "--string"},
            description = "Print them as text.")
    private boolean asText;

    @Parameters(index = "0", paramLabel = "ADDRESS", description = "A LID or a name, or with -D a directed route.")
    private String target = "";

    @Parameters(index = "1", paramLabel = "ATTRIBUTE", description = "Such as 0x15.")
    private String attribute = "";

    @Parameters(index = "2", arity = "0..1", paramLabel = "MODIFIER", description = "0 by default.")
    private String modifierText = "0";

    @Activate
    public SmpDumpCommand(@Reference MadService mad) {
        super(mad, "GK");
    }

    @Override
    public int run(Invocation call) {
        int id = Numbers.parseInt("attribute", attribute, 0, 0xffff);
        int modifier = (int) Numbers.parse("modifier", modifierText, 0, 0xffffffffL);
        Layout<SmpDumpCommand> layout = Layout.smp("attribute 0x" + Integer.toHexString(id), id);
        try (MadSession session = open(call)) {
            Reply<SmpDumpCommand> reply = session.call(Request.get(address(session, target), layout, modifier));
            // An answer with an error status is printed too: seeing it is what this tool is for.
            byte[] mad = reply.mad();
            int start = MadClass.SMP.dataOffset();
            if (mad.length < start + layout.size()) {
                throw requireNonNull(reply.failure());
            }
            byte[] data = Arrays.copyOfRange(mad, start, start + layout.size());
            if (id == PortInfo.LAYOUT.id() && session.options().keys() != null) {
                // The user did not type this key, and this tool has no -K.
                PortInfo.M_KEY.write(data, 0);
            }
            if (json()) {
                Json.report()
                        .put("attribute", id)
                        .put("modifier", Integer.toUnsignedLong(modifier))
                        .put("status", MadHeader.status(mad))
                        .put("data", HexFormat.of().formatHex(data))
                        .print(call.out());
                return CLEAN;
            }
            call.out()
                    .print(
                            asText
                                    ? NodeDescription.LAYOUT.decode(data, 0).text(NodeDescription.TEXT) + "\n"
                                    : hex(data));
            if (MadHeader.STATUS.read(mad) != 0) {
                call.out().printf("SMP status: 0x%x\n", MadHeader.STATUS.read(mad));
            }
            return CLEAN;
        }
    }

    private static String hex(byte[] data) {
        StringBuilder text = new StringBuilder();
        for (int end = 2; end <= data.length; end += 2) {
            text.append(HexFormat.of().formatHex(data, end - 2, end)).append(end % ROW_BYTES == 0 ? '\n' : ' ');
        }
        return text.toString();
    }
}
