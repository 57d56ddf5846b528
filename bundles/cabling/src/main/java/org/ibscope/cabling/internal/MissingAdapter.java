package org.ibscope.cabling.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.cabling.plan.PlanActions;
import org.ibscope.cabling.plan.Tally;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.PlannedPort;
import org.ibscope.fabric.names.HostKinds;
import org.jspecify.annotations.Nullable;

/**
 * An adapter that a host lacks, and where it belongs.
 *
 * @param adapter its name, as the host would write it
 * @param leaf null if the pattern does not show it
 * @param port 0 if the pattern does not show it
 */
record MissingAdapter(
        CabledHost host, String adapter, @Nullable Node leaf, int port) {
    /** Leaves out an adapter that is there, but does not name its host. */
    static List<MissingAdapter> of(ShortHosts.ShortHost found) {
        List<AdapterMatch> matches = found.models().stream()
                .map(model -> new AdapterMatch(
                        found.host(), model, found.situation() == ShortHosts.Situation.AMONG_FULL_HOSTS))
                .toList();
        // A miswired model shows other adapters as lacking than the rest do.
        List<String> rails = Tally.commonest(matches.stream()
                        .map(match -> match.lacking().stream()
                                .map(CabledHost.Seat::rail)
                                .sorted()
                                .toList())
                        .toList())
                .orElseThrow();
        return rails.stream()
                .flatMap(rail -> place(found.host(), rail, matches).stream())
                .toList();
    }

    private static Optional<MissingAdapter> place(CabledHost host, String rail, List<AdapterMatch> matches) {
        List<CabledHost.Seat> lacked = new ArrayList<>();
        List<AdapterMatch.Place> guesses = new ArrayList<>();
        for (AdapterMatch match : matches) {
            match.lacking().stream().filter(seat -> seat.rail().equals(rail)).forEach(seat -> {
                lacked.add(seat);
                match.guesses(seat).filter(place -> place.leaf() != null).forEach(guesses::add);
            });
        }
        String name = name(lacked.get(0), host);
        Node leaf = Tally.majority(guesses.stream()
                        .map(place -> requireNonNull(place.leaf()))
                        .toList())
                .orElse(null);
        if (leaf == null) {
            return Optional.of(new MissingAdapter(host, name, null, 0));
        }
        int port = Tally.majority(guesses)
                .map(AdapterMatch.Place::port)
                .filter(number -> number > 0 && number <= leaf.portCount())
                .orElse(0);
        boolean isFree = port > 0 && Leaves.isEmpty(leaf, port);
        Stream<Port> places =
                isFree ? Stream.empty() : port > 0 ? Stream.ofNullable(leaf.port(port)) : leaf.ports().stream();
        return places.anyMatch(place -> mayHold(place, host, port > 0 ? lacked.get(0) : null))
                ? Optional.empty()
                : Optional.of(new MissingAdapter(host, name, leaf, isFree ? port : 0));
    }

    /** Whether a port has an adapter with no name, or the right adapter under a name that is no like host's. */
    private static boolean mayHold(Port place, CabledHost host, CabledHost.@Nullable Seat lacked) {
        Port peer = place.peer();
        return peer != null
                && HostName.isHost(peer.node())
                && HostName.of(peer.node())
                        .map(name -> lacked != null
                                && !HostKinds.family(name).equals(host.family())
                                && HostKinds.adapter(name.adapter())
                                        .equals(HostKinds.adapter(lacked.name().adapter())))
                        .orElse(true);
    }

    private static String name(CabledHost.Seat lacked, CabledHost host) {
        if (lacked.name().adapter().isEmpty() || lacked.rail().endsWith("+")) {
            return "an adapter";
        }
        String name = HostKinds.spelledLike(
                lacked.name().adapter(), host.seats().get(0).name().adapter());
        if (host.rails().contains(lacked.rail())) {
            return "the adapter that similar hosts call " + name;
        }
        return lacked.adapter().number() > 1
                        || host.seats().stream()
                                .anyMatch(seat -> seat.name().adapter().equals(name))
                ? name + " port " + lacked.adapter().number()
                : name;
    }

    Optional<PortId> place() {
        return leaf == null || port == 0 ? Optional.empty() : Optional.of(new PortId(leaf.guid(), port));
    }

    Finding.Action action() {
        return leaf == null
                ? new Finding.Action(
                        host.anchor(),
                        "On " + host.name() + ", reseat the cable of " + adapter
                                + " at both ends, and replace it if the link stays down.")
                : Finding.Action.plugIn(
                        List.of(PlannedPort.of(leaf, port), PlannedPort.of(farEnd())), PlanActions.PLUG_IN);
    }

    FarEnd farEnd() {
        return new FarEnd(
                adapter.contains("adapter") ? host.name() : host.name() + " " + adapter.split(" ")[0], null, 0);
    }

    @Override
    public String toString() {
        return adapter + (leaf == null ? "" : ", which belongs on " + leaf + (port == 0 ? "" : " port " + port));
    }
}
