package org.ibscope.cabling.plan;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.SnapshotReader;
import org.ibscope.fabric.file.FabricFiles;
import org.ibscope.fabric.file.SnapshotFile;
import org.ibscope.fabric.names.NamingFile;
import org.ibscope.mad.NodeNames;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Writes a plan anew from what was understood of it, so that its comments and other columns stay behind. */
@Component
public final class RenamedPlan implements NamingFile {
    private static final String HEADER =
            "A GUID,A name,A port,A type,A rack,B GUID,B name,B port,B type,B rack,Cable ID\n";

    private final FabricFiles files;

    @Activate
    public RenamedPlan(@Reference FabricFiles files) {
        this.files = files;
    }

    @Override
    public String option() {
        return PlanCollector.PLAN.name();
    }

    @Override
    public String renamed(Path file, UnaryOperator<String> names) {
        CablingPlan plan = new PlanCollector(files).read(file);
        if (plan.fabrics().isEmpty()) {
            return plan.cables().stream()
                    .map(cable -> row(cable, names) + "\n")
                    .collect(Collectors.joining("", HEADER, ""));
        }
        Fabric fabric = files.open(SnapshotReader.Input.of(file)).fabric();
        NodeNames others = NodeNames.of(
                fabric.nodes().stream().collect(Collectors.toMap(Node::guid, node -> names.apply(node.description()))));
        // A gap's words may quote the file.
        return SnapshotFile.encode(fabric.withNames(others).withGaps(gap -> false))
                .line();
    }

    private static String row(PlannedCable cable, UnaryOperator<String> names) {
        List<String> cells = Stream.concat(
                        cable.ends().stream()
                                .flatMap(end -> Stream.of(
                                        Objects.toString(end.device().guid(), ""),
                                        names.apply(end.device().name()),
                                        end.port() == 0 ? end.label() : Integer.toString(end.port()),
                                        Objects.toString(end.device().type(), ""),
                                        names.apply(end.note().rack()))),
                        Stream.of(names.apply(cable.a().note().cableId())))
                .toList();
        return Text.csvRow(cells.toArray()).strip();
    }
}
