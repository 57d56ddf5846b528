package org.ibscope.reach.internal.partitions;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.FromOption;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.Sources;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Partitions;
import org.ibscope.mad.MadService;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The reference tells the launcher to start the bundle that reads the tables. */
@Component(
        scope = ServiceScope.PROTOTYPE,
        service = IbCommand.class,
        reference =
                @Reference(
                        name = "collectors",
                        service = Collector.class,
                        cardinality = ReferenceCardinality.MULTIPLE,
                        policy = ReferencePolicy.DYNAMIC))
@CommandName("partitions")
@Command(
        description = {
            "List the hosts that are full or limited members of each partition.",
            "Two hosts can talk if they share a partition, and at least one is a full member. Exits 3 if some tables could not be read."
        })
public final class PartitionsCommand extends ScanCommand {
    private final Snapshots snapshots;

    @Mixin
    private final FromOption from = new FromOption();

    @Parameters(
            arity = "0..1",
            paramLabel = "NODE",
            description = "Only the partitions of this host or adapter, such as gpu014, gpu014:mlx5_5 or a GUID.")
    private @Nullable String node;

    @Activate
    public PartitionsCommand(@Reference MadService mad, @Reference Snapshots snapshots) {
        super(mad);
        this.snapshots = snapshots;
    }

    @Override
    public int run(Invocation call) {
        Map<String, MemberList> lists = read(call);
        boolean complete = lists.values().stream().allMatch(list -> list.gaps().isEmpty());
        if (json()) {
            Json.report()
                    .put("complete", complete)
                    .put(
                            "partitions",
                            lists.entrySet().stream()
                                    .flatMap(each -> each.getValue().json(each.getKey())))
                    .put(
                            "unread",
                            lists.values().stream()
                                    .flatMap(list -> list.gaps().stream().map(list.fabric()::json)))
                    .print(call.out());
        } else {
            lists.forEach((subnet, list) -> {
                call.out().print(lists.size() > 1 ? Text.heading("Subnet " + subnet) : "");
                list.print(call.out());
            });
        }
        lists.values()
                .forEach(list ->
                        list.gaps().stream().map(list.fabric()::describe).forEach(call::warn));
        return complete ? CLEAN : INCOMPLETE;
    }

    /** By the subnets' names. */
    private Map<String, MemberList> read(Invocation call) {
        Map<String, MemberList> lists = new LinkedHashMap<>();
        try (Sources sources = sources(call, from.file(), snapshots)) {
            List<Source> chosen = node == null ? sources.all() : sources.having(node);
            Iterator<Source> rest = chosen.iterator();
            for (Snapshot snapshot :
                    sources.take(chosen, source -> snapshots.take(source, Needs.of(Partitions.COLLECTOR)))) {
                lists.put(
                        snapshots.subnetName(rest.next(), snapshot.fabric()),
                        new MemberList(snapshot, adapters(snapshot)));
            }
        }
        return lists;
    }

    private List<Node> adapters(Snapshot snapshot) {
        if (node == null) {
            return List.of();
        }
        List<Node> adapters = NodeFinder.all(snapshot.fabric(), node).stream()
                .filter(found -> !found.isSwitch() && !found.isBuiltIn())
                .toList();
        if (adapters.isEmpty()) {
            throw new InputException(
                    Text.quote(node) + " is not a host or an adapter; smpquery pkeys reads a switch's tables");
        }
        return adapters;
    }
}
