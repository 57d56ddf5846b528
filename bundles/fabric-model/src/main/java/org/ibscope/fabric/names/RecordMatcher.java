package org.ibscope.fabric.names;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NameMatcher;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Lets every command take names and labels as check and cables do. */
@Component
public final class RecordMatcher implements NameMatcher {
    @Override
    public List<Data<NodeRecord>> find(String name, List<Data<NodeRecord>> records, NodeNames map) {
        Optional<Guid> address = PortIndex.guid(name);
        for (Field<NodeInfo> guid : List.of(NodeInfo.PORT_GUID, NodeInfo.GUID)) {
            List<Data<NodeRecord>> addressed = address.stream()
                    .flatMap(wanted -> records.stream()
                            .filter(record -> record.get(NodeRecord.INFO.field(guid)) == wanted.value()))
                    .toList();
            if (!addressed.isEmpty()) {
                return addressed;
            }
        }
        Map<Guid, List<Data<NodeRecord>>> byNode = records.stream()
                .filter(record -> NodeType.of(record.get(NodeRecord.INFO.field(NodeInfo.NODE_TYPE)))
                        .isPresent())
                .collect(Collectors.groupingBy(
                        record -> new Guid(record.get(NodeRecord.INFO.field(NodeInfo.GUID))),
                        LinkedHashMap::new,
                        Collectors.toList()));
        FabricBuilder builder = new FabricBuilder();
        byNode.values().stream()
                .map(own -> own.get(0))
                .forEach(record -> builder.node(record.get(NodeRecord.INFO))
                        .description(record.get(NodeRecord.DESCRIPTION).text(NodeDescription.TEXT)));
        Fabric described = builder.build();
        Set<Guid> found = Stream.of(described.withNames(map), described)
                .distinct()
                .flatMap(fabric -> new NodeNameIndex(fabric).find(name).stream())
                .map(Node::guid)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        if (found.isEmpty()) {
            throw new InputException("The subnet manager knows no node named " + Text.quote(name)
                    + NodeFinder.suggestion(described.withNames(map), name));
        }
        return found.stream()
                .flatMap(guid -> requireNonNull(byNode.get(guid)).stream())
                .toList();
    }

    @Override
    public int port(String label, Data<NodeInfo> node) {
        FabricBuilder builder = new FabricBuilder();
        builder.node(node);
        Fabric alone = builder.build();
        return PortLabels.of(alone).number(alone.nodes().get(0), label);
    }
}
