package org.ibscope.subnet.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.subnet.Subnet;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.TextTable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("subnets")
@Command(description = "List the subnets that ibscope keeps state of, or rename one. It sends nothing to the fabric.")
public final class SubnetsCommand implements IbCommand {
    private final SubnetStore store;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Option(
            names = "--rename",
            arity = "2",
            paramLabel = "OLD NEW",
            hideParamSyntax = true,
            description = "Give a subnet another name.")
    private List<String> rename = new ArrayList<>();

    @Activate
    public SubnetsCommand(@Reference SubnetStore store) {
        this.store = store;
    }

    @Override
    public int run(Invocation call) {
        if (rename.size() > 2) {
            throw new InputException("give --rename only once");
        }
        if (!rename.isEmpty()) {
            store.rename(rename.get(0), rename.get(1));
        }
        List<Subnet> known = store.known();
        known.forEach(subnet -> SubnetFile.damage(subnet).ifPresent(call::warn));
        if (json) {
            Json.report()
                    .put("subnets", known.stream().map(SubnetsCommand::json))
                    .print(call.out());
        } else if (known.isEmpty()) {
            call.warn("no subnet is known yet; ibscope serve remembers those that it watches");
        } else {
            TextTable table = new TextTable(column -> column == 2 || column == 3);
            table.add(List.of("Subnet", "Reached through", "Switches", "Host ports", "Folder"));
            known.forEach(subnet -> table.add(List.of(
                    subnet.name(),
                    subnet.localPorts().stream().map(String::valueOf).collect(Collectors.joining(", ")),
                    String.valueOf(switches(subnet)),
                    String.valueOf(subnet.members().size() - switches(subnet)),
                    subnet.folder().toString())));
            table.print(call.out());
        }
        return CLEAN;
    }

    private static long switches(Subnet subnet) {
        return subnet.members().stream().filter(each -> each.port() == 0).count();
    }

    private static Json json(Subnet subnet) {
        return Json.object()
                .put("name", subnet.name())
                .put("folder", subnet.folder().toString())
                .put("switches", switches(subnet))
                .put("hostPorts", subnet.members().size() - switches(subnet))
                .put("localPorts", subnet.localPorts().stream().map(SubnetFile::json));
    }
}
