package org.ibscope.discovery.internal.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.internal.ids.GuidEdits;
import org.ibscope.fabric.file.CacheFile;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.NodeType;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("ibcacheedit")
@Command(description = "Copy a cache of ibnetdiscover with other GUIDs, as after replacing hardware.")
public final class CacheEditCommand extends DiagCommand {
    private static final String PAIR = "BEFORE:AFTER", TRIPLE = "NODE:BEFORE:AFTER";

    @Option(names = "--switchguid", paramLabel = PAIR, description = "Change a switch's GUID, and its ports'.")
    private @Nullable String switchGuid;

    @Option(names = "--caguid", paramLabel = PAIR, description = "Change an adapter's node GUID.")
    private @Nullable String caGuid;

    @Option(
            names = "--sysimgguid",
            paramLabel = PAIR,
            description = "Change a system image GUID, on each node that has it.")
    private @Nullable String systemGuid;

    @Option(
            names = "--portguid",
            paramLabel = TRIPLE,
            description = "Change a port's GUID. NODE is the GUID that its node has after the other changes.")
    private @Nullable String portGuid;

    @Parameters(
            arity = "0..*",
            paramLabel = "OLD NEW",
            hideParamSyntax = true,
            description = "The cache to read, and the one to write.")
    private List<String> files = new ArrayList<>();

    @Activate
    public CacheEditCommand(@Reference MadService mad) {
        super(mad, "CDdeGKLPstvy");
    }

    @Override
    public int run(Invocation call) {
        Optional<List<Guid>> ofSwitch = guids(switchGuid, PAIR),
                ofCa = guids(caGuid, PAIR),
                ofSystem = guids(systemGuid, PAIR),
                ofPort = guids(portGuid, TRIPLE);
        if (files.size() != 2) {
            throw new InputException("name two files: the cache to read, and the one to write");
        }
        CacheFile.rewrite(call.path(files.get(0)), call.path(files.get(1)), fabric -> {
            GuidEdits edits = new GuidEdits(fabric);
            ofSwitch.ifPresent(guids -> edits.node(NodeType.SWITCH, guids.get(0), guids.get(1)));
            ofCa.ifPresent(guids -> edits.node(NodeType.CA, guids.get(0), guids.get(1)));
            ofSystem.ifPresent(guids -> edits.system(guids.get(0), guids.get(1)));
            ofPort.ifPresent(guids -> edits.port(guids.get(0), guids.get(1), guids.get(2)));
            return edits.result();
        });
        if (json()) {
            Json.report().put("written", files.get(1)).print(call.out());
        }
        return CLEAN;
    }

    private Optional<List<Guid>> guids(@Nullable String text, String form) {
        if (text == null) {
            return Optional.empty();
        }
        List<String> parts = List.of(text.split(":", -1));
        if (parts.size() != form.split(":", -1).length || parts.contains("")) {
            throw usage(Text.quote(text) + " is not of the form " + form);
        }
        return Optional.of(parts.stream().map(Guid::parse).toList());
    }
}
