package org.ibscope.discovery;

import java.util.List;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.ScanOptions;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.mad.MadService;
import org.ibscope.mad.NodeNames;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;
import picocli.CommandLine.Mixin;

/** A command about the whole fabric. It gets {@code --node-name-map} and {@code -o} too. */
@ConsumerType
public abstract class ScanCommand extends FabricCommand {
    @Mixin
    private final ScanOptions scan = new ScanOptions();

    private @Nullable NodeNames names;

    protected ScanCommand(MadService mad) {
        super(mad);
    }

    /**
     * The source that the command line asks for. Close it after use.
     *
     * @param file as the user typed it, or null for the live fabric
     */
    protected final Source source(Invocation call, @Nullable String file) {
        return (file != null
                        ? Source.saved(call.path(file), call)
                        : Source.live(
                                        open(
                                                call,
                                                options -> scan.limit(
                                                        KnownFabrics.isFromSa(call) ? options.withoutSmps() : options)),
                                        call)
                                .withProbes(vendorProbes(call)))
                .withNames(nameMap(call));
    }

    /** The same for every subnet that this host's Active ports reach. {@code -C} and {@code -P} narrow them. */
    protected final Sources sources(Invocation call, @Nullable String file, Snapshots snapshots) {
        Source first = source(call, file);
        return first.session().isEmpty() ? Sources.of(first) : Sources.around(first, mad(), snapshots);
    }

    /**
     * The one subnet that has the nodes which the user names. With none, or none that is found, it is that of the default port.
     *
     * @throws InputException if that could be several
     */
    protected final Source sourceOf(Invocation call, @Nullable String file, Snapshots snapshots, List<String> nodes) {
        if (nodes.isEmpty()) {
            return source(call, file);
        }
        try (Sources sources = sources(call, file, snapshots)) {
            return sources.keepOne(sources.havingAll(nodes), Text.quote(nodes.get(0)));
        }
    }

    /** The same for {@code --nodes} and {@code --job}. Of several subnets that have all of the hosts, it is the first. */
    protected final Source sourceOf(Invocation call, @Nullable String file, Snapshots snapshots, NodesOption nodes) {
        if (nodes.hosts(call).isEmpty()) {
            return source(call, file);
        }
        try (Sources sources = sources(call, file, snapshots)) {
            List<Source> concerned = nodes.concerned(sources.all());
            return sources.keepOne(
                    concerned.stream()
                            .filter(nodes::areAllIn)
                            .findFirst()
                            .map(List::of)
                            .orElse(concerned),
                    "the list of hosts");
        }
    }

    /** The names of {@code --node-name-map}. They are read once, since the map may be a pipe. */
    protected final NodeNames nameMap(Invocation call) {
        if (names == null) {
            names = names(call, scan.nameMap());
        }
        return names;
    }
}
