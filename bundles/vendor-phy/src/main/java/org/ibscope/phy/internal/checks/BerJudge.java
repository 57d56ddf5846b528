package org.ibscope.phy.internal.checks;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.phy.internal.read.CableEnd;
import org.ibscope.phy.internal.read.Cables;
import org.ibscope.phy.internal.read.ErrorRate;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.FecMode;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.ibscope.phy.internal.registers.ModuleInfo;
import org.ibscope.phy.internal.registers.Sensor;

/** Holds the bit error rates of a port against NVIDIA's limits, and its raw rate against its peers'. */
final class BerJudge implements CableCheck.Judge {
    /** NVIDIA's error levels are twice its warning levels. */
    private static final int ERROR_FACTOR = 2;

    /** Nobody limits the raw rate, and healthy ports spread over three powers of ten. */
    private static final int RAW_FACTOR = 100;

    private static final Threshold
            SYMBOL =
                    new Threshold(
                            "symbol-ber", 5e-15, "The symbol BER that is a warning. Twice a BER's limit is an error."),
            EFFECTIVE =
                    new Threshold(
                            "effective-ber",
                            5e-12,
                            "The effective BER that is a warning with low-latency FEC and retransmission."),
            KP4 =
                    new Threshold(
                            "effective-ber-kp4", 5e-15, "The effective BER that is a warning with RS(544,514) FEC."),
            PLAIN =
                    new Threshold(
                            "effective-ber-other",
                            1e-12,
                            "The effective BER that is a warning on EDR and older links, and with any other FEC."),
            RAW =
                    new Threshold(
                            "raw-ber",
                            1e-5,
                            "The raw BER that is a warning, if it is also 100 times that of similar ports.");

    static final List<Threshold> THRESHOLDS = List.of(SYMBOL, EFFECTIVE, KP4, PLAIN, RAW);

    private final Cables cables;
    private final PortLabels labels;
    private final IdentityHashMap<Threshold, Double> limits = new IdentityHashMap<>();
    private final BerEvidence evidence;
    private final FecTail tail;
    private final Peers rawPeers;

    BerJudge(Snapshot snapshot, Cables cables, PortLabels labels) {
        this.cables = cables;
        this.labels = labels;
        THRESHOLDS.forEach(each -> limits.put(each, CableCheck.limit(each, snapshot)));
        evidence = new BerEvidence(snapshot.fabric(), cables);
        tail = new FecTail(snapshot, cables);
        rawPeers = new Peers(
                cables,
                end -> end.total(BerKind.RAW).stream()
                        .mapToDouble(ErrorRate::rate)
                        .findAny(),
                0.5);
    }

    private double limit(Threshold threshold) {
        return limits.getOrDefault(threshold, threshold.byDefault());
    }

    @Override
    public List<Symptom> at(CableEnd end, Optional<CableEnd> far) {
        if (!end.wasUp()) {
            return List.of();
        }
        List<Symptom> symptoms = new ArrayList<>();
        limits(end).forEach((kind, limit) -> againstLimit(end, far, kind, limit).ifPresent(symptoms::add));

        againstPeers(end, far).ifPresent(symptoms::add);
        tail.at(end, strictest(end))
                .map(found -> symptom(
                        found.isCurrent() ? Severity.WARNING : Severity.INFO, found.text(), end, far, found.isGrowth()))
                .ifPresent(symptoms::add);
        return symptoms;
    }

    /** Those that apply to a link, and are not turned off. */
    private Map<BerKind, Double> limits(CableEnd end) {
        boolean isOld = !end.countsSymbolErrors() || end.isSlowerThan(LinkStatus.HDR);
        FecMode fec = end.fec();
        Map<BerKind, Double> own = new EnumMap<>(BerKind.class);
        if (!isOld) {
            own.put(BerKind.SYMBOL, limit(SYMBOL));
        }
        own.put(
                BerKind.EFFECTIVE,
                limit(
                        isOld
                                ? PLAIN
                                : fec.isKp4()
                                        ? KP4
                                        : fec.retransmits() || fec.equals(FecMode.UNKNOWN) ? EFFECTIVE : PLAIN));
        own.values().removeIf(limit -> limit.isInfinite());
        return own;
    }

    private double strictest(CableEnd end) {
        return limits(end).values().stream().min(Double::compare).orElse(Double.POSITIVE_INFINITY);
    }

    @Override
    public Optional<Evidence> evidence(CableEnd end) {
        return end.wasUp() ? Optional.of(evidence.at(end, limits(end))) : Optional.empty();
    }

    /** A rate that is at or above a limit. It is current unless a window has disproved it. */
    private record Excess(ErrorRate rate, boolean isCurrent) {}

    /** The shortest window that allows a verdict decides. Without one the totals do. */
    private static Optional<Excess> excess(CableEnd end, BerKind kind, double limit) {
        Optional<ErrorRate> total = end.total(kind).filter(rate -> rate.isSurelyAtLeast(limit));
        for (ErrorRate window : end.growth(kind)) {
            if (window.isSurelyAtLeast(limit)) {
                return Optional.of(new Excess(window, true));
            }
            if (window.isSurelyBelow(limit)) {
                return total.map(rate -> new Excess(rate, false));
            }
        }
        return total.map(rate -> new Excess(rate, true));
    }

    private Optional<Symptom> againstLimit(CableEnd end, Optional<CableEnd> far, BerKind kind, double limit) {
        return excess(end, kind, limit)
                .map(excess -> symptom(
                        !excess.isCurrent
                                ? Severity.INFO
                                : excess.rate.rate() >= ERROR_FACTOR * limit ? Severity.ERROR : Severity.WARNING,
                        describe(kind, excess) + " (limit " + ErrorRate.text(limit) + ")",
                        end,
                        far,
                        excess.rate.isGrowth()));
    }

    private Optional<Symptom> againstPeers(CableEnd end, Optional<CableEnd> far) {
        return excess(end, BerKind.RAW, limit(RAW))
                .flatMap(excess -> rawPeers.of(end)
                        .filter(usual -> excess.rate.rate() >= RAW_FACTOR * usual)
                        .map(usual -> symptom(
                                excess.isCurrent ? Severity.WARNING : Severity.INFO,
                                describe(BerKind.RAW, excess) + ", where similar ports have " + ErrorRate.text(usual)
                                        + worstLane(end),
                                end,
                                far,
                                excess.rate.isGrowth())));
    }

    private static String describe(BerKind kind, Excess excess) {
        return (excess.isCurrent ? "has " : "has had ") + (kind == BerKind.EFFECTIVE ? "an " : "a ") + kind + " BER of "
                + ErrorRate.text(excess.rate.rate()) + (excess.rate.isGrowth() ? " in the last " : " over ")
                + excess.rate.duration();
    }

    private static String worstLane(CableEnd end) {
        BitErrors errors = end.registers().get(BitErrors.REGISTER).orElseThrow();
        return IntStream.range(0, BitErrors.LANE_ERRORS.size())
                .filter(lane -> end.values(Sensor.RX_POWER).size() != 1
                        && errors.laneErrors(lane) > 0.9 * errors.count(BerKind.RAW))
                .mapToObj(lane -> ", nearly all on lane " + lane)
                .findAny()
                .orElse("");
    }

    private Symptom symptom(Severity severity, String text, CableEnd end, Optional<CableEnd> far, boolean isGrowth) {
        String advice = severity == Severity.INFO
                ? "It was below the limit between the two readings, so the fault may be fixed."
                : repair(end, far)
                        + (isGrowth || cables.isWatched() || cables.mode() == Cables.Mode.SINCE
                                ? ""
                                : howToMeasure(end));

        return new Symptom(severity, labels.name(end.id()) + " " + text, advice);
    }

    private String howToMeasure(CableEnd end) {
        long seconds = ErrorRate.timeNeeded(strictest(end), evidence.bitsPerSecond(end))
                .toSeconds();
        return (end.earlier().isEmpty()
                        ? " These are totals since the counters were last cleared."
                        : " The window was too short to show that the errors have stopped.")
                + " To prove a repair, run ibscope check --window " + seconds + ".";
    }

    /** If the light is wrong too, the finding of optics stands for this one, with its own advice. */
    private static String repair(CableEnd end, Optional<CableEnd> far) {
        ModuleInfo module = end.module().or(() -> far.flatMap(CableEnd::module)).orElse(null);
        if (module == null) {
            return "Clean and reseat both connectors; if errors go on, replace the cable.";
        }
        return module.isOnePiece()
                ? "Reseat both ends and look for sharp bends; if errors go on, replace the cable."
                : "Clean the fibre's connectors at both ends. If errors go on, replace the fibre, then the transceiver that sends to the port with the errors.";
    }
}
