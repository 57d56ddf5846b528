package org.ibscope.phy.internal.checks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkWidth;
import org.ibscope.phy.internal.read.CableEnd;
import org.ibscope.phy.internal.read.Cables;
import org.ibscope.phy.internal.registers.DownReason;
import org.ibscope.phy.internal.registers.LaneMap;
import org.ibscope.phy.internal.registers.ModuleInfo;
import org.ibscope.phy.internal.registers.Sensor;
import org.ibscope.util.Text;

/** Judges a module's readings, and tells from those of the other end whether the laser or the fibre is at fault. */
final class OpticsJudge implements CableCheck.Judge {
    static final Threshold SPREAD =
            new Threshold("lane-spread", 5, "How many dB dimmer than the port's other lanes a lane may be.");

    static final Threshold LOSS = new Threshold("light-loss", 12, "How many dB a lane may lose between the two ends.");

    /** A lane is dim beside the brightest alone if it is this many dB further below that. */
    private static final double BRIGHTEST_MARGIN = 3;

    /** Below this a lane is switched off, and not just dim. */
    private static final double OFF_DBM = -25;

    private final Fabric fabric;
    private final PortLabels labels;
    private final double spread;
    private final double loss;
    private final Cables cables;

    /**
     * A reading that is wrong.
     *
     * @param comparison with what, as in "the limit is -14.0"
     */
    private record Fault(Sensor sensor, int lane, double value, boolean isLow, Severity severity, String comparison) {}

    OpticsJudge(Snapshot snapshot, Cables cables, PortLabels labels) {
        this.cables = cables;
        this.fabric = snapshot.fabric();
        this.labels = labels;
        spread = CableCheck.limit(SPREAD, snapshot);
        loss = CableCheck.limit(LOSS, snapshot);
    }

    @Override
    public List<Symptom> at(CableEnd end, Optional<CableEnd> far) {

        List<Symptom> symptoms = new ArrayList<>();
        end.registers()
                .get(DownReason.REGISTER)
                .filter(reason -> reason.fault().isPresent())
                .ifPresent(reason -> symptoms.add(new Symptom(
                        Severity.WARNING,
                        labels.name(end.id()) + " is down: " + reason,
                        (reason.isHeat() ? airflow(end) : "Reseat the module, and check that the port supports it.")
                                + " If the port stays down, " + replace(end) + ".",
                        reason.isHeat()
                                ? "Check the air and the fans at " + labels.name(end.id())
                                        + ", and replace {} if the port stays down."
                                : Symptom.CLEAN)));
        end.registers()
                .get(DownReason.REGISTER)
                .filter(reason -> !reason.isKnown())
                .ifPresent(reason -> symptoms.add(new Symptom(
                        Severity.INFO, labels.name(end.id()) + " is down for " + reason, OpticsEvidence.ASK_FIRMWARE)));
        for (Sensor sensor : Sensor.values()) {
            // A port that is down may have its lasers off, and gets no light from a host that is off.
            List<Fault> faults = sensor.isPerLane() && !end.wasUp() ? List.of() : faults(end, far, sensor);
            if (!faults.isEmpty() && (sensor.isPerLane() || !isReportedAtTwin(end, sensor))) {
                Map<String, List<Fault>> byAdvice = new LinkedHashMap<>();
                for (Fault fault : faults) {
                    byAdvice.computeIfAbsent(advice(fault, end, far), unused -> new ArrayList<>())
                            .add(fault);
                }
                byAdvice.forEach((advice, alike) -> symptoms.add(symptom(end, alike, advice)));
            }
        }
        return symptoms;
    }

    @Override
    public Optional<Evidence> evidence(CableEnd end) {
        return OpticsEvidence.at(end);
    }

    /** Two ports of a cage share a module, whose temperature and voltage are reported at the first. */
    private boolean isReportedAtTwin(CableEnd end, Sensor sensor) {
        CableEnd before = cables.ends().get(new PortId(end.id().node(), end.id().port() - 1));
        return before != null
                && twinCage(end).isPresent()
                && twinCage(before).equals(twinCage(end))
                && !faults(before, Optional.empty(), sensor).isEmpty();
    }

    private Optional<String> twinCage(CableEnd end) {
        return labels.at(end.id())
                .filter(label -> label.contains("/"))
                .map(label -> label.substring(0, label.indexOf('/')));
    }

    private List<Fault> faults(CableEnd end, Optional<CableEnd> far, Sensor sensor) {
        List<Double> all = end.values(sensor);
        if (all.isEmpty()) {
            return List.of();
        }
        List<Double> sent = sensor == Sensor.RX_POWER
                ? far.map(other -> other.values(Sensor.TX_POWER)).orElse(List.of())
                : List.of();
        List<Double> values = sensor.isPerLane() ? all.subList(0, Math.min(all.size(), lanesInUse(end, far))) : all;
        ModuleInfo.Limits limits =
                end.module().flatMap(module -> module.limits(sensor)).orElse(null);
        List<Fault> faults = new ArrayList<>();
        for (int lane = 0; lane < values.size(); lane++) {
            double value = values.get(lane);
            if (limits != null && (value < limits.low() || value > limits.high())) {
                boolean isLow = value < limits.low();
                faults.add(new Fault(
                        sensor,
                        lane,
                        value,
                        isLow,
                        Severity.ERROR,
                        "the module's limit is " + sensor.digits(isLow ? limits.low() : limits.high())));
            } else if (sensor == Sensor.RX_POWER || sensor == Sensor.TX_POWER) {
                Optional<String> dimmer = dimmerThan(values, lane, sent);
                if (dimmer.isPresent()) {
                    faults.add(new Fault(sensor, lane, value, true, Severity.WARNING, dimmer.get()));
                }
            }
        }
        return faults;
    }

    /** What a lane's light is far below, if anything. */
    private Optional<String> dimmerThan(List<Double> values, int lane, List<Double> sent) {
        double value = values.get(lane);
        double brightest = Collections.max(values);
        if (value <= brightest - spread && value <= medianOfOthers(values, lane) - spread) {
            return Optional.of("the other lanes have " + Sensor.RX_POWER.digits(medianOfOthers(values, lane)));
        }
        if (value <= brightest - spread - BRIGHTEST_MARGIN) {
            return Optional.of("the brightest lane has " + Sensor.RX_POWER.digits(brightest));
        }
        return lane < sent.size() && value <= sent.get(lane) - loss
                ? Optional.of("the other end sends " + Sensor.TX_POWER.digits(sent.get(lane)))
                : Optional.empty();
    }

    private static double medianOfOthers(List<Double> values, int lane) {
        double[] others = IntStream.range(0, values.size())
                .filter(each -> each != lane)
                .mapToDouble(values::get)
                .sorted()
                .toArray();
        return others[others.length / 2];
    }

    /** A link that runs on fewer lanes than its port has may do so by design, as on a splitter cable. The others are then off. */
    private int lanesInUse(CableEnd end, Optional<CableEnd> far) {
        int active = Optional.ofNullable(fabric.port(end.id()))
                .map(Port::rate)
                .map(LinkRate::width)
                .map(LinkWidth::lanes)
                .orElse(ModuleInfo.LANES);
        int mapped = end.registers().get(LaneMap.REGISTER).map(LaneMap::width).orElse(0);
        if (active >= mapped) {
            return mapped;
        }
        boolean farHasFewer = far.flatMap(other -> other.registers().get(LaneMap.REGISTER))
                .filter(lanes -> lanes.width() < mapped)
                .isPresent();
        Predicate<List<Double>> isOff =
                values -> !values.isEmpty() && values.stream().skip(active).allMatch(value -> value < OFF_DBM);
        // Where the other end still sends on them, dark lanes are a broken fibre.
        List<Double> sent = far.map(other -> other.values(Sensor.TX_POWER)).orElse(List.of());
        boolean restIsOff = isOff.test(end.values(Sensor.TX_POWER))
                || (isOff.test(end.values(Sensor.RX_POWER)) && (sent.isEmpty() || isOff.test(sent)));
        return farHasFewer || restIsOff ? active : mapped;
    }

    private Symptom symptom(CableEnd end, List<Fault> alike, String advice) {
        Fault worst = Collections.max(alike, Comparator.comparing(Fault::severity));
        Sensor sensor = worst.sensor;
        String values =
                Text.all(alike.stream().map(fault -> sensor.digits(fault.value)).toList()) + " " + sensor.unit();
        String lanes = (alike.size() == 1 ? " on lane " : " on lanes ")
                + Text.all(alike.stream().map(Fault::lane).toList());
        String text = switch (sensor) {
            case RX_POWER -> " receives " + values + lanes;
            case TX_POWER -> " sends " + values + lanes;
            case BIAS -> " has a laser bias of " + values + lanes;
            case TEMPERATURE, VOLTAGE -> " has a module " + sensor + " of " + values;
        };
        return new Symptom(
                worst.severity,
                labels.name(end.id()) + text + " (" + worst.comparison + ")",
                advice,
                action(worst, end));
    }

    private String action(Fault fault, CableEnd end) {
        String module = isOnePiece(end) ? "{}" : "the module in " + labels.name(end.id());
        return switch (fault.sensor) {
            case TEMPERATURE ->
                "Check the air and the fans at " + labels.name(end.id()) + ", and replace " + module
                        + " if its temperature stays wrong.";
            case VOLTAGE -> "Reseat " + module + ", and replace it if its voltage stays wrong.";
            case TX_POWER, BIAS -> "Replace " + module + ".";
            case RX_POWER ->
                !fault.isLow
                        ? "Fit the same type of module at both ends of {}, one that suits its length."
                        : isOnePiece(end)
                                ? "Straighten any sharp bend in {}, and replace it if the lane stays dim."
                                : Symptom.CLEAN;
        };
    }

    private String advice(Fault fault, CableEnd end, Optional<CableEnd> far) {
        return switch (fault.sensor) {
            case TEMPERATURE ->
                fault.isLow
                        ? "Check the temperature of the air. If that is normal, " + replace(end) + "."
                        : airflow(end) + " If only this module is hot, " + replace(end)
                                + ". If the link has errors once it is cool, clean and reseat it.";
            case VOLTAGE ->
                "Reseat the module. If other modules of this device have a good voltage, " + replace(end) + ".";
            case TX_POWER, BIAS -> "The laser in " + labels.name(end.id()) + " is failing: " + replace(end) + ".";
            case RX_POWER -> receiverAdvice(fault, end, far);
        };
    }

    private String receiverAdvice(Fault fault, CableEnd end, Optional<CableEnd> far) {
        if (far.stream()
                .flatMap(other -> Stream.of(Sensor.TX_POWER, Sensor.BIAS)
                        .flatMap(sensor -> faults(other, Optional.of(end), sensor).stream()))
                .anyMatch(sent -> sent.lane == fault.lane)) {
            return "";
        }
        if (!fault.isLow) {
            return "The light is too strong. Check that both ends have the same type of module, and that it suits the fibre's length.";
        }
        boolean sendsWell = far.filter(other -> other.values(Sensor.TX_POWER).size() > fault.lane)
                .isPresent();
        String cause = sendsWell
                ? "The other end sends good light, so a connector is dirty or the fibre is bad. "
                : "What the other end sends is not known. ";
        return cause
                + (isOnePiece(end)
                        ? "This cable's fibre cannot be taken out to clean it: look for sharp bends, then replace the cable."
                        : "Clean the fibre's connectors at both ends; if the lane stays dim, replace the fibre"
                                + (sendsWell ? "." : ", then the other end's module."));
    }

    private static boolean isOnePiece(CableEnd end) {
        return end.module().filter(ModuleInfo::isOnePiece).isPresent();
    }

    private String airflow(CableEnd end) {
        return "Check the airflow and the fans of "
                + fabric.name(new PortId(end.id().node(), 0)) + ".";
    }

    private String replace(CableEnd end) {
        return (isOnePiece(end) ? "replace the cable, since the module is part of it" : "replace that module")
                + twinCage(end)
                        .map(cage -> ". That takes down every port of cage " + cage)
                        .orElse("");
    }
}
