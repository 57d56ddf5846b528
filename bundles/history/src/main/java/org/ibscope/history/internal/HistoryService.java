package org.ibscope.history.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.fabric.names.HostList;
import org.ibscope.mad.Guid;
import org.ibscope.subnet.Subnet;
import org.ibscope.subnet.Subnets;
import org.ibscope.subnet.recording.History;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Finds the history to read: a subnet's, or that of the subnet which has a node. */
@Component(service = {History.class, HistoryService.class})
public final class HistoryService implements History {
    /** Where a node's past is. */
    record Place(Path file, String subnet, boolean isOneOfSeveral, List<Guid> nodes) {}

    /** No subnet has the node that was asked for. */
    static final class UnknownNode extends InputException {
        private static final long serialVersionUID = 1;

        private UnknownNode(InputException cause) {
            super(String.valueOf(cause.getMessage()), cause);
        }
    }

    private final Subnets subnets;

    @Activate
    public HistoryService(@Reference Subnets subnets) {
        this.subnets = subnets;
    }

    @Override
    public Optional<Recording> open(Path folder, TimeRange range) {
        synchronized (HistoryRecorder.WRITING) {
            subnets.migrate(HistoryFile.NAME, OldHistory::migrate);
            Path file = folder.resolve(HistoryFile.NAME);
            return Files.notExists(file) ? Optional.empty() : Optional.of(FileRecording.open(file, range));
        }
    }

    /**
     * Looks for a node in the subnets that -C and -P choose, or in the one of a name.
     *
     * @param warn is told of another subnet's history that cannot be read
     * @param takesHost whether the name may stand for all adapters of a host
     * @throws InputException unless it means one node, or such a host
     */
    List<Place> find(
            String node,
            boolean takesHost,
            @Nullable String device,
            @Nullable String port,
            @Nullable String name,
            Consumer<String> warn) {
        synchronized (HistoryRecorder.WRITING) {
            subnets.migrate(HistoryFile.NAME, OldHistory::migrate);
        }
        List<Subnet> recorded = subnets.chosen(device, port, name).stream()
                .filter(subnet -> !Files.notExists(file(subnet)))
                .toList();
        if (recorded.isEmpty()) {
            throw new InputException("there is no history" + (name == null ? "" : " of " + Text.quote(name)) + " in "
                    + subnets.folder() + "; ibscope serve writes it there. IBSCOPE_STATE names another folder");
        }
        Map<Subnet, List<Node>> found = new LinkedHashMap<>();
        List<InputException> unread = new ArrayList<>(), misses = new ArrayList<>();
        for (Subnet subnet : recorded) {
            List<InputException> failures = unread;
            try {
                Fabric names = HistoryQuery.names(file(subnet));
                failures = misses;
                found.put(subnet, NodeFinder.all(names, node));
            } catch (InputException e) {
                failures.add(e);
            }
        }
        if (found.isEmpty()) {
            // The longest message is the one that suggests a name.
            throw !unread.isEmpty()
                    ? unread.get(0)
                    : new UnknownNode(Collections.max(
                            misses,
                            Comparator.comparing(
                                    each -> String.valueOf(each.getMessage()).length())));
        }
        unread.forEach(failure -> warn.accept(String.valueOf(failure.getMessage())));
        boolean isHost = takesHost
                && !NodeFinder.isLid(node)
                && areOfOneHost(found.values().stream().flatMap(List::stream).toList());
        if (found.size() > 1 && !isHost) {
            throw new InputException(Text.quote(node) + " is in " + found.size() + " subnets: "
                    + found.entrySet().stream()
                            .map(each -> Text.some(each.getValue()) + " in " + each.getKey())
                            .collect(Collectors.joining("; "))
                    + ". Give the node's full name, or choose a subnet with --subnet or -C");
        }
        boolean isOneOfSeveral = subnets.known().size() > 1;
        return found.entrySet().stream()
                .map(each -> new Place(
                        file(each.getKey()),
                        each.getKey().name(),
                        isOneOfSeveral,
                        isHost
                                ? each.getValue().stream()
                                        .sorted(Comparator.comparing(Node::name, HostList.ORDER))
                                        .map(Node::guid)
                                        .toList()
                                : List.of(NodeFinder.one(each.getValue(), node).guid())))
                .toList();
    }

    private static boolean areOfOneHost(List<Node> nodes) {
        return nodes.stream()
                        .map(node ->
                                HostName.of(node).<Object>map(HostKinds::host).orElse(node))
                        .distinct()
                        .count()
                == 1;
    }

    private static Path file(Subnet subnet) {
        return subnet.folder().resolve(HistoryFile.NAME);
    }
}
