package org.ibscope.routing.internal.analysis;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.util.Text;

/**
 * What the search for a credit loop came to.
 *
 * @param cycle one loop, cable by cable; empty if there is none
 * @param pathless with {@link Basis#LANES}, how many pairs were left out because the SA has no path for them
 */
public record CreditLoops(Basis basis, List<Hop> cycle, long pathless) {
    /** What the search knew. */
    public enum Basis {
        /** Routes alone. With no loop on one lane there is none on any; a loop may yet be broken up by lanes. */
        ONE_LANE,
        /** Service levels and SL2VL tables too. */
        LANES
    }

    /** A cable of the loop, by the port that sends into it. */
    public record Hop(PortId from, int lane) {}

    static CreditLoops of(Basis basis, NumberedFabric network, List<Integer> buffers, long pathless) {
        return new CreditLoops(
                basis,
                buffers.stream()
                        .map(buffer -> new Hop(
                                requireNonNull(network.port(buffer / BufferDependencies.LANES))
                                        .id(),
                                buffer % BufferDependencies.LANES))
                        .toList(),
                pathless);
    }

    /** "ring0 port 1 -> ring1 port 2, VL 0" for each cable. */
    public List<String> cables(Fabric fabric) {
        return cycle.stream()
                .map(hop -> {
                    Port from = requireNonNull(fabric.port(hop.from));
                    return from + " -> " + from.peer() + (basis == Basis.LANES ? " on VL " + hop.lane : "");
                })
                .toList();
    }

    /** What was searched, and what was not. */
    public String coverage() {
        String lanes = basis == Basis.LANES
                ? "with the service levels that the subnet administrator gives and the switches' SL2VL tables"
                        + (pathless == 0
                                ? ""
                                : ", but for " + Text.count(pathless, "pair") + " that it has no path for")
                : cycle.isEmpty()
                        ? "on one virtual lane, which is enough to rule out a loop on any lanes"
                        : "on one virtual lane, since no service levels were read; saved tables carry no VLs";
        return "The search for credit loops covered unicast traffic between hosts, " + lanes + ".";
    }

    /** What the loop means, without its cables. */
    public String headline() {
        return (basis == Basis.LANES ? "A" : "Unless virtual lanes break it up, a") + " credit loop can deadlock these "
                + cycle.size() + " cables";
    }

    /** The loop as a finding, if there is one. */
    public List<Finding> findings(Fabric fabric) {
        if (cycle.isEmpty()) {
            return List.of();
        }

        String remedy =
                "Choose a routing engine that is free of deadlock on this topology (updn or ftree on a tree; nue, dfsssp or lash otherwise), and look for a miswired cable among these.";
        return List.of(new Finding(
                basis == Basis.LANES ? Severity.ERROR : Severity.WARNING,
                headline() + ": " + String.join("; ", cables(fabric)),
                basis == Basis.LANES
                        ? remedy
                        : "Run ibscope routes on the live fabric, with its subnet manager up, to take the lanes into account. "
                                + remedy,
                cycle.stream().map(Hop::from).toList()));
    }
}
