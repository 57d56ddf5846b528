package org.ibscope.discovery;

import java.nio.file.Path;
import java.util.Optional;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.OtherSubnets;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.jspecify.annotations.Nullable;

/** Where a snapshot comes from: the live fabric, or a file or folder. {@link ScanCommand} makes one from the command line. */
public final class Source implements AutoCloseable {
    private final @Nullable MadSession session;
    private final @Nullable Path file;
    private final Invocation call;
    private NodeNames names = NodeNames.NONE;
    private boolean probes;
    private @Nullable Fabric fabric;
    private OtherSubnets others = OtherSubnets.NONE;

    private Source(@Nullable MadSession session, @Nullable Path file, Invocation call) {
        this.session = session;
        this.file = file;
        this.call = call;
    }

    /**
     * The live fabric.
     *
     * @param call is shown progress and notes
     */
    public static Source live(MadSession session, Invocation call) {
        return new Source(session, null, call);
    }

    public static Source saved(Path fileOrFolder, Invocation call) {
        return new Source(null, fileOrFolder, call);
    }

    /** Takes the map's names as descriptions, and returns itself. */
    public Source withNames(NodeNames map) {
        names = map;
        return this;
    }

    /** Sets whether its scan runs the registered {@link PortProbe}s, and returns itself. */
    public Source withProbes(boolean run) {
        probes = run;
        return this;
    }

    /** Keeps its fabric, so that it is not read again. */
    Source withFabric(Fabric read) {
        fabric = read;
        return this;
    }

    Source among(OtherSubnets rest) {
        others = rest;
        return this;
    }

    /** A new source like this one, which reads the fabric anew through another session. */
    public Source through(MadSession other) {
        return live(other, call).withNames(names).withProbes(probes).among(others);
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
        return others.fabrics().isEmpty() && others.hostPorts().size() < 2
                ? snapshot
                : snapshot.with(OtherSubnets.class, others);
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
