package org.ibscope.jobs.internal.pairs;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.names.PortIndex;

/**
 * A file's pairs in one fabric, sorted into slow and good ones.
 *
 * @param unknown those with an end that has no link here
 * @param unjudged those with no result, or with nothing to compare it with
 */
public record PairVerdicts(List<Pair> slow, List<Pair> good, List<PairResult> unknown, List<PairResult> unjudged) {
    /** Below these parts of what like pairs reach, or of what the links can carry, a pair is slow. */
    private static final double OF_PEERS = 0.9, OF_LINK = 0.7;

    /** A result with its two ports, or with two for each rail if the file names whole hosts. */
    public record Pair(PairResult result, List<List<Port>> rails) {
        public Stream<Port> ports() {
            return rails.stream().flatMap(List::stream);
        }

        /** Of the slower end. A test of whole hosts may have used only one rail. */
        double linkGbps() {
            return ports().mapToDouble(port -> PairRoutes.gbps(Link.of(port)))
                    .min()
                    .orElseThrow();
        }
    }

    public static PairVerdicts of(List<PairResult> results, Fabric fabric) {
        PairVerdicts found =
                new PairVerdicts(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        PortIndex index = new PortIndex(fabric);
        Map<Double, List<Pair>> byRate = new TreeMap<>();
        for (PairResult result : results) {
            Pair pair = new Pair(result, rails(ports(index, result.from()), ports(index, result.to())));
            if (pair.rails.isEmpty()) {
                found.unknown.add(result);
            } else if (!result.wasRun()) {
                found.unjudged.add(result);
            } else if (result.passed() != null || result.bandwidth() == 0) {
                (Boolean.TRUE.equals(result.passed()) ? found.good : found.slow).add(pair);
            } else {
                byRate.computeIfAbsent(pair.linkGbps(), unused -> new ArrayList<>())
                        .add(pair);
            }
        }
        byRate.forEach(found::compare);
        return found;
    }

    private void compare(double linkGbps, List<Pair> like) {
        double[] sorted = like.stream()
                .mapToDouble(pair -> pair.result.bandwidth())
                .sorted()
                .toArray();
        double usual = sorted[sorted.length * 9 / 10];
        for (Pair pair : like) {
            boolean hasScale = pair.result.isGbps() && !Double.isNaN(linkGbps);
            if (pair.result.bandwidth() < OF_PEERS * usual
                    || (hasScale && usual < OF_LINK * linkGbps && like.size() <= 3)) {
                slow.add(pair);
            } else if (hasScale ? usual < OF_LINK * linkGbps : like.size() == 1) {
                unjudged.add(pair.result);
            } else {
                good.add(pair);
            }
        }
    }

    public static List<Port> ports(PortIndex index, String end) {
        return index.find(end).stream()
                .filter(port -> HostName.isHost(port.node()) && port.peer() != null)
                .toList();
    }

    private static List<List<Port>> rails(List<Port> from, List<Port> to) {
        List<List<Port>> all = from.stream()
                .flatMap(a -> to.stream().filter(b -> !a.equals(b)).map(b -> List.of(a, b)))
                .toList();
        List<List<Port>> alike = all.stream()
                .filter(ends -> PairRoutes.adapter(ends.get(0)).equals(PairRoutes.adapter(ends.get(1))))
                .toList();
        return alike.isEmpty() ? all : alike;
    }
}
