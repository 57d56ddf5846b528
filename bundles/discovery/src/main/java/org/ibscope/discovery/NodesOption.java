package org.ibscope.discovery;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.names.PortIndex;
import org.ibscope.mad.MadSession;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --nodes} and {@code --job}, as a picocli mixin for a command that can limit itself to some hosts' paths. */
public final class NodesOption {
    /** MPI's host files have "gpu001 slots=8" or "gpu001:8". A GID has more colons. */
    private static final Pattern SLOTS = Pattern.compile("(?<![^\\s,])([^\\s,:]++):\\d++(?![^\\s,])");

    @Option(
            names = "--nodes",
            paramLabel = "LIST|@FILE",
            description =
                    "Only these hosts or adapters and the paths between them, such as gpu[001-064],gpu070:mlx5_5. It may be repeated.")
    private List<String> lists = new ArrayList<>();

    @Option(
            names = "--job",
            paramLabel = "ID",
            description = "Only the hosts of this Slurm job and the paths between them.")
    private @Nullable String job;

    @Option(
            names = "--paths",
            paramLabel = "BASIS",
            description =
                    "How to find the paths: 'auto' (the default) goes by how each switch routes, 'tables' by the static forwarding tables, and 'shortest' takes all shortest paths.")
    private @Nullable String paths;

    private final @Nullable Jobs jobs;
    private @Nullable JobHosts hosts;

    /** Takes the command's optional reference to the service. */
    public NodesOption(@Nullable Jobs jobs) {
        this.jobs = jobs;
    }

    /**
     * Reads the list, or asks for the job's. Call it before the scan, so that none is spent on bad input.
     *
     * @return empty if neither option was given
     */
    public Optional<JobHosts> hosts(Invocation call) {
        if (paths != null && (!isGiven() || !paths.matches("(?i)auto|tables|shortest"))) {
            throw new InputException(
                    isGiven()
                            ? "--paths takes auto, tables or shortest, not " + Text.quote(paths)
                            : "--paths needs --nodes or --job");
        }
        if (job != null && !lists.isEmpty()) {
            throw new InputException("give either --nodes or --job");
        }
        if (hosts == null && isGiven()) {
            Jobs service = jobs();
            hosts = job != null ? service.find(job, call) : new JobHosts(names(call), null, null);
        }
        return Optional.ofNullable(hosts);
    }

    public boolean asksForTables() {
        return "tables".equalsIgnoreCase(paths);
    }

    private boolean isGiven() {
        return job != null || !lists.isEmpty();
    }

    private Jobs jobs() {
        if (jobs == null) {
            throw new InputException(
                    "--nodes and --job need the bundles jobs and routing; ibscope bundles lists those that run");
        }
        return jobs;
    }

    private List<String> names(Invocation call) {
        HostList.Union union = new HostList.Union();
        for (String list : lists) {
            if (list.startsWith("@")) {
                UserFiles.eachLine(
                        call.path(list.substring(1)),
                        line -> union.add(PortIndex.joinAdapters(SLOTS.matcher(
                                        line.replaceAll("#.*|\\b\\w+=\\w+", "").replaceAll("[;\"]", " "))
                                .replaceAll("$1"))));
            } else {
                union.add(PortIndex.joinAdapters(list));
            }
        }
        List<String> names = union.names();
        if (names.isEmpty()) {
            throw new InputException("--nodes " + Text.quote(String.join(" ", lists)) + " names no host");
        }
        return names;
    }

    /** What to add to a snapshot's needs, so that a file's forwarding tables are used. */
    public Needs needs() {
        return isGiven() ? jobs().needs() : Needs.of();
    }

    /** Whether one of a run's subnets has any of the hosts. All do if neither option was given. */
    public boolean concerns(Snapshot snapshot, @Nullable MadSession session, Invocation call) {
        return hosts(call)
                .map(chosen -> !jobs().within(chosen, snapshot, session).names().isEmpty())
                .orElse(true);
    }

    /** The sources of the subnets that do. */
    public List<Source> concerned(List<Source> sources) {
        List<Source> found = sources.stream()
                .filter(source -> source.fabric()
                        .map(fabric ->
                                concerns(source.start(fabric), source.session().orElse(null), source.call()))
                        .orElse(true))
                .toList();
        return found.isEmpty() ? sources : found;
    }

    boolean areAllIn(Source source) {
        JobHosts all = hosts(source.call()).orElseThrow();
        return source.fabric()
                .map(fabric -> jobs().within(
                                all, source.start(fabric), source.session().orElse(null)))
                .orElse(all)
                .names()
                .equals(all.names());
    }

    /** Follows the paths. The source must still be open. Empty if neither option was given. */
    public Optional<JobScope> scope(Snapshot snapshot, Source source) {
        return scope(snapshot, source.session().orElse(null), source.call());
    }

    /** The same without a source. {@code session} is null unless the snapshot is of the live fabric. */
    public Optional<JobScope> scope(Snapshot snapshot, @Nullable MadSession session, Invocation call) {
        return hosts(call)
                .map(chosen -> jobs().scope(
                                jobs().within(chosen, snapshot, session),
                                snapshot,
                                session,
                                Objects.requireNonNullElse(paths, "auto")));
    }
}
