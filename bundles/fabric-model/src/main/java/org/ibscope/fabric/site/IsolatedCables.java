package org.ibscope.fabric.site;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.jspecify.annotations.Nullable;

/** The cables that are out of use on purpose, for a repair: {@code snapshot.get(IsolatedCables.class)}. */
public record IsolatedCables(List<Cable> cables) {
    /** The name of their collector. Every check needs it, since a finding at such a cable is left out. */
    public static final String COLLECTOR = "isolations";

    /**
     * One of them.
     *
     * @param port the end that was disabled, in the fabric whose planes are merged
     * @param far null if the link was down then
     * @param account who did it, when and why: "isolated 2 h ago by anna: flapping"
     */
    public record Cable(PortId port, @Nullable FarEnd far, String account) {
        public Stream<PortId> ends() {
            return far == null || far.node() == null
                    ? Stream.of(port)
                    : Stream.of(port, new PortId(far.node(), far.port()));
        }
    }

    public static IsolatedCables of(Snapshot snapshot) {
        return snapshot.get(IsolatedCables.class).orElse(new IsolatedCables(List.of()));
    }

    /** Whether a port, or a plane of one, has one of these cables. */
    public boolean has(PortId port, Fabric fabric) {
        return cables.stream()
                .flatMap(Cable::ends)
                .anyMatch(
                        end -> end.equals(port) || end.equals(Planes.of(fabric).whole(port)));
    }

    /** Whether a finding is about nothing but these cables. */
    public boolean explain(Finding finding, Fabric fabric) {
        return !cables.isEmpty()
                && !finding.ports().isEmpty()
                && finding.ports().stream()
                        .allMatch(port -> has(port, fabric)
                                || Optional.ofNullable(finding.expected().get(port))
                                        .filter(far ->
                                                far.node() != null && has(new PortId(far.node(), far.port()), fabric))
                                        .isPresent());
    }
}
