package org.ibscope.fabric.names;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Port;
import org.ibscope.util.Text;

/** Names sets of hosts' ports by host lists: "gpu[001-013], gpu[014-015]:mlx5_5". A host's name alone stands for all its ports. */
public final class AdapterList {
    private static final int BRIEF_LENGTH = 120, BRIEF_HOSTS = 4;
    private static final Pattern BETWEEN_STEMS = Pattern.compile(",(?![\\d,-]*+])");

    private final Map<String, List<Port>> all;

    /** Takes all the ports that there are to name. */
    public AdapterList(Collection<Port> ports) {
        all = byHost(ports);
    }

    /** A port's host. An adapter that names none is a host of its own. */
    public static String host(Port port) {
        return HostName.of(port.node())
                .map(HostName::host)
                .orElseGet(() -> port.node().guid().toString());
    }

    private static Map<String, List<Port>> byHost(Collection<Port> ports) {
        return ports.stream().collect(Collectors.groupingBy(AdapterList::host));
    }

    public String of(Collection<Port> ports) {
        Map<String, List<String>> hostsByAdapters = new TreeMap<>();
        List<String> unnamed = new ArrayList<>();
        byHost(ports).forEach((host, own) -> {
            List<Port> whole = all.getOrDefault(host, own);
            if (HostName.of(own.get(0).node()).isEmpty()) {
                own.forEach(port -> unnamed.add(host + number(port, whole)));
                return;
            }
            String adapters = own.size() == whole.size()
                    ? ""
                    : HostList.compress(own.stream()
                            .map(port -> adapter(port) + number(port, whole))
                            .toList());
            hostsByAdapters
                    .computeIfAbsent(adapters, unused -> new ArrayList<>())
                    .add(host);
        });
        return Stream.concat(
                        hostsByAdapters.entrySet().stream().flatMap(part -> items(part.getValue(), part.getKey())),
                        unnamed.stream().sorted())
                .collect(Collectors.joining(", "));
    }

    /** The same for a sentence: of a long list it gives the first hosts, and counts the others. */
    public String brief(Collection<Port> ports) {
        String list = of(ports);
        Map<String, List<Port>> hosts = byHost(ports);
        if (list.length() <= BRIEF_LENGTH || hosts.size() <= BRIEF_HOSTS) {
            return list;
        }
        List<Port> first = hosts.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .limit(BRIEF_HOSTS)
                .flatMap(host -> host.getValue().stream())
                .toList();
        return of(first) + " and " + Text.count(hosts.size() - BRIEF_HOSTS, "more host");
    }

    private static String adapter(Port port) {
        return HostName.of(port.node())
                .map(HostName::adapter)
                .filter(name -> !name.isEmpty())
                .orElse(port.node().guid().toString());
    }

    /** Only an adapter with several ports needs it. */
    private static String number(Port port, List<Port> ofHost) {
        return ofHost.stream().filter(other -> other.node().equals(port.node())).count() > 1
                ? " port " + port.number()
                : "";
    }

    /** Each stem of the hosts gets each stem of the adapters, or these would seem to belong to the last alone. */
    private static Stream<String> items(List<String> hosts, String adapters) {
        String list = HostList.compress(hosts);
        return adapters.isEmpty()
                ? Stream.of(list)
                : BETWEEN_STEMS
                        .splitAsStream(list)
                        .flatMap(stem -> BETWEEN_STEMS.splitAsStream(adapters).map(adapter -> stem + ":" + adapter));
    }
}
