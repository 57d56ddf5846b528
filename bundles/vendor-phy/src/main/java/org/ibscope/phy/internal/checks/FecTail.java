package org.ibscope.phy.internal.checks;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.phy.internal.read.CableEnd;
import org.ibscope.phy.internal.read.Cables;
import org.ibscope.phy.internal.read.ErrorRate;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.FecBins;
import org.ibscope.util.Text;

/** Finds histograms whose tail nears what FEC can correct. */
final class FecTail {
    static final Threshold SHARE = new Threshold(
            "fec-tail",
            1e-12,
            "The share of codewords near FEC's limit that is a warning, if it is also far above that of similar ports.");

    /** One or two are chance. */
    private static final int FEWEST = 3;

    /** With retransmission, half of all healthy ports overflow FEC now and then. So a tail must be far longer than nine in ten have. */
    private static final int PEER_FACTOR = 1000;

    private final double limit;
    private final Peers peers;

    /** It is not current if it has stopped growing. */
    record Found(String text, boolean isCurrent, boolean isGrowth) {}

    private record Tail(double count, double codewords) {
        double share() {
            return codewords == 0 ? 0 : count / codewords;
        }
    }

    FecTail(Snapshot snapshot, Cables cables) {

        limit = CableCheck.limit(SHARE, snapshot);
        peers = new Peers(
                cables,
                end -> end.histogram().isEmpty()
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(tail(end, List.of()).share()),
                0.9);
    }

    /** Near is 6 of 7 symbols, or 12 of 15. */
    private static int near(FecBins bins) {
        return bins.correctable() - bins.correctable() / 4;
    }

    /** Counts that have fallen were cleared, so then the totals are the growth. */
    private static Tail tail(CableEnd end, List<Double> start) {
        FecBins bins = end.registers().get(FecBins.REGISTER).orElseThrow();
        List<Double> now = end.histogram();
        boolean subtracts =
                !start.isEmpty() && IntStream.range(0, now.size()).allMatch(bin -> now.get(bin) >= start.get(bin));
        double all = 0;
        double near = 0;
        for (int bin = 0; bin < now.size(); bin++) {
            double count = now.get(bin) - (subtracts ? start.get(bin) : 0);
            all += count;
            near += bins.fewest(bin) >= near(bins) ? count : 0;
        }
        return new Tail(near, all);
    }

    /** {@code berLimit} is the link's strictest, which sets how long a measurement must be. */
    Optional<Found> at(CableEnd end, double berLimit) {
        if (end.histogram().isEmpty()
                || !end.total(BerKind.RAW).map(ErrorRate::isSettled).orElse(true)) {
            return Optional.empty();
        }
        Tail total = tail(end, List.of());
        if (total.count < FEWEST) {
            return Optional.empty();
        }
        Optional<Tail> growth = end.earlier().stream()
                .reduce((shorter, longer) -> longer)
                .map(start -> tail(end, end.histogram(start)));
        if (growth.filter(tail -> isLong(tail, end)).isPresent()) {
            return Optional.of(new Found(describe(growth.orElseThrow(), end, "more "), true, true));
        }
        // A tail that has not grown may just be slow.
        boolean isCurrent =
                growth.filter(tail -> tail.codewords * total.share() >= ErrorRate.expectedToDisprove(tail.count))
                                .isEmpty()
                        || end.growth(BerKind.RAW).stream()
                                .noneMatch(window -> window.bits() * berLimit >= ErrorRate.expectedToDisprove(0));

        return isLong(total, end)
                ? Optional.of(new Found(describe(total, end, ""), isCurrent, false))
                : Optional.empty();
    }

    private boolean isLong(Tail tail, CableEnd end) {
        return tail.count >= FEWEST
                && tail.share() >= limit
                && tail.share() >= PEER_FACTOR * peers.of(end).orElse(0.0);
    }

    private static String describe(Tail tail, CableEnd end, String more) {
        FecBins bins = end.registers().get(FecBins.REGISTER).orElseThrow();
        return "is near the limit of its FEC, which corrects " + bins.correctable() + " symbols: the histogram has "
                + Text.count((long) tail.count, more + "codeword") + " with at least " + near(bins);
    }
}
