package org.ibscope.discovery;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.OtherSubnets;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.jspecify.annotations.Nullable;

/** Where a snapshot comes from: the live fabric, or a file or folder. {@link ScanCommand} makes one from the command line. */
public final class Source implements AutoCloseable {
    private final @Nullable MadSession session;
    private final @Nullable Path file;
    private final Invocation call;
    private final NodeNames names;
    private final boolean probes;
    private @Nullable Fabric fabric;
    private OtherSubnets others = OtherSubnets.NONE;

    private Source(
            @Nullable MadSession session, @Nullable Path file, Invocation call, NodeNames names, boolean probes) {
        this.session = session;
        this.file = file;
        this.call = call;
        this.names = names;
        this.probes = probes;
    }

    /**
     * The live fabric.
     *
     * @param call is shown progress and notes
     */
    public static Source live(MadSession session, Invocation call) {
        return new Source(session, null, call, NodeNames.NONE, false);
    }

    public static Source saved(Path fileOrFolder, Invocation call) {
        return new Source(null, fileOrFolder, call, NodeNames.NONE, false);
    }

    /** The same with the map's names as descriptions. */
    public Source withNames(NodeNames map) {
        return new Source(session, file, call, map, probes);
    }

    /** The same, whose scan runs the registered {@link PortProbe}s or not. */
    public Source withProbes(boolean run) {
        return new Source(session, file, call, names, run);
    }

    /** The same as one of several subnets, whose fabric has been read already. */
    Source among(Fabric own, OtherSubnets rest) {
        Source source = new Source(session, file, call, names, probes);
        source.fabric = own;
        source.others = rest;
        return source;
    }

    /** The same on a host whose Active ports have these GUIDs. */
    Source onHostWith(Set<Guid> ports) {
        Source source = new Source(session, file, call, names, probes);
        source.fabric = fabric;
        source.others = ports.size() < 2 ? others : new OtherSubnets(others.fabrics(), others.isFirst(), ports);
        return source;
    }

    /** Its fabric, if that had to be read to tell it from other subnets. */
    public Optional<Fabric> fabric() {
        return Optional.ofNullable(fabric);
    }

    /** A snapshot of its fabric, to which nothing has been added yet. */
    public Snapshot start(Fabric read) {
        return withOthers(Snapshot.of(read));
    }

    /** Tells a snapshot of the run's other subnets. */
    public Snapshot withOthers(Snapshot snapshot) {
        return others.equals(OtherSubnets.NONE) ? snapshot : snapshot.with(OtherSubnets.class, others);
    }

    /** Empty for a file. */
    public Optional<MadSession> session() {
        return Optional.ofNullable(session);
    }

    /** Empty for the live fabric. */
    public Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    public Invocation call() {
        return call;
    }

    public NodeNames names() {
        return names;
    }

    public boolean probes() {
        return probes;
    }

    /** Closes its session. */
    @Override
    public void close() {
        session().ifPresent(MadSession::close);
    }
}
