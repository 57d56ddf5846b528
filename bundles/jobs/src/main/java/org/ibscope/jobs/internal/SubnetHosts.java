package org.ibscope.jobs.internal;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.OtherSubnets;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.fabric.names.PortIndex;

/** Tells a host that belongs to another subnet from one that has lost its links to this one. */
final class SubnetHosts {
    private SubnetHosts() {}

    /**
     * A host belongs here if it is here, was here, or is named like those that are. The first subnet also takes those that belong nowhere,
     * so that they are missed once.
     */
    static List<String> of(List<String> names, Fabric own, OtherSubnets others, List<RememberedCable> remembered) {
        RememberedPlaces memory = new RememberedPlaces(remembered, own);
        Set<String> here = families(Stream.of(own)), elsewhere = families(others.fabrics().stream());
        List<PortIndex> indexes = names.stream()
                        .anyMatch(name ->
                                name.contains(":") || PortIndex.guid(name).isPresent())
                ? Stream.concat(Stream.of(own), others.fabrics().stream())
                        .map(PortIndex::new)
                        .toList()
                : List.of();
        return names.stream()
                .filter(name -> {
                    if (PortIndex.guid(name).isPresent()) {
                        return !indexes.get(0).nodes(name).isEmpty()
                                || (others.isFirst()
                                        && indexes.stream()
                                                .allMatch(index ->
                                                        index.nodes(name).isEmpty()));
                    }
                    AskedName asked = AskedName.of(name);
                    if (!asked.adapter().isEmpty()
                            && indexes.stream()
                                    .anyMatch(index -> !index.nodes(name).isEmpty())) {
                        return !indexes.get(0).nodes(name).isEmpty();
                    }
                    String family = HostKinds.family(new HostName(asked.host(), ""));
                    return here.contains(family)
                            || !memory.cables(name).isEmpty()
                            || (others.isFirst() && !elsewhere.contains(family));
                })
                .toList();
    }

    private static Set<String> families(Stream<Fabric> fabrics) {
        return fabrics.flatMap(fabric -> fabric.nodes().stream())
                .flatMap(node -> HostName.of(node).stream())
                .map(HostKinds::family)
                .collect(Collectors.toSet());
    }
}
