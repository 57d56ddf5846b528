package org.ibscope.phy.internal.read;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.DownReason;
import org.ibscope.phy.internal.registers.FastRecovery;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.ibscope.phy.internal.registers.Sensor;

/** What the outputs show of a cable's end. Each is a series for each port, so the lanes' values are left to --lanes. */
final class CableQuantities {
    /** Diff reports a rate that has moved by more than a healthy link has. */
    private static final Map<BerKind, Quantity> RATES = Map.of(
            BerKind.RAW,
                    Quantity.gauge("raw_ber", "", "The bit error rate before FEC, since the counters were cleared.")
                            .withTitle("raw BER since cleared")
                            .withTolerance(1e-6),
            BerKind.EFFECTIVE,
                    Quantity.gauge(
                                    "effective_ber",
                                    "",
                                    "The bit error rate after FEC, since the counters were cleared.")
                            .withTitle("effective BER since cleared")
                            .withTolerance(1e-12),
            BerKind.SYMBOL,
                    Quantity.gauge(
                                    "symbol_ber",
                                    "",
                                    "The bit error rate after FEC and retransmission, since the counters were cleared.")
                            .withTitle("symbol BER since cleared")
                            .withTolerance(1e-15));

    private static final Map<BerKind, Quantity> COUNTS = Map.of(
            BerKind.EFFECTIVE,
                    Quantity.counter("phy_effective_errors", "", "Bit errors that FEC did not correct.")
                            .withoutDiff(),
            BerKind.SYMBOL,
                    Quantity.counter(
                                    "phy_symbol_errors",
                                    "",
                                    "Bit errors that neither FEC nor retransmission corrected.")
                            .withoutDiff());

    private static final Quantity BYTES = Quantity.counter(
                    "phy_received", "bytes", "Bytes on the wire, idle ones too. Errors over 8 times this give a BER.")
            .withoutDiff();

    /** Of a sensor for each lane, this is the lowest value. */
    private static final Map<Sensor, Quantity> LOWEST = Map.of(
            Sensor.TEMPERATURE,
                    Quantity.gauge("module_temperature", "celsius", "How hot the module in a port is.")
                            .withTolerance(10),
            Sensor.VOLTAGE,
                    Quantity.gauge("module_voltage", "volts", "The supply voltage of the module in a port.")
                            .withTolerance(0.2),
            Sensor.RX_POWER,
                    Quantity.gauge("lowest_rx_power", "dbm", "The light that a port receives on its dimmest lane.")
                            .withTolerance(3),
            Sensor.TX_POWER,
                    Quantity.gauge("lowest_tx_power", "dbm", "The light that a port sends on its dimmest lane.")
                            .withTolerance(3));

    private static final Map<Sensor, Quantity> LANES = Map.of(
            Sensor.RX_POWER,
                    Quantity.gauge("rx_power", "dbm", "The light that a lane receives.")
                            .withLabels("lane")
                            .withTolerance(3),
            Sensor.TX_POWER,
                    Quantity.gauge("tx_power", "dbm", "The light that a lane sends.")
                            .withLabels("lane")
                            .withTolerance(3),
            Sensor.BIAS,
                    Quantity.gauge("laser_bias", "milliamps", "The current that drives a lane's laser.")
                            .withLabels("lane")
                            .withoutDiff());

    /** A device's own rate is an average over days, which hides a fault that began a moment ago. */
    private static final Map<BerKind, Quantity> RECENT_RATES = Stream.of(BerKind.values())
            .collect(Collectors.toMap(
                    kind -> kind,
                    kind -> Quantity.gauge(
                                    kind + "_ber_recent",
                                    "",
                                    "The " + kind + " bit error rate between the last two readings.")
                            .withTitle(kind + " BER between readings")
                            .withoutDiff()));

    private static final Quantity SERIAL = CableSerial.QUANTITY,
            PART = CableSerial.PART,
            DOWN = Quantity.text("down_reason", "Why a port that has a module is down.");
    private static final Quantity
            RECOVERY_ERRORS =
                    Quantity.counter(
                                    "fast_recovery_errors",
                                    "",
                                    "How often a trigger of fast recovery passed its error limit. Read at suspect ports.")
                            .withLabels("trigger")
                            .withoutDiff(),
            RECOVERY_WARNINGS =
                    Quantity.counter(
                                    "fast_recovery_warnings",
                                    "",
                                    "How often a trigger of fast recovery passed its warning limit. Read at suspect ports.")
                            .withLabels("trigger")
                            .withoutDiff();

    static final List<Quantity> ALL = Stream.of(
                    RATES.values(),
                    RECENT_RATES.values(),
                    COUNTS.values(),
                    LOWEST.values(),
                    LANES.values(),
                    List.of(
                            BYTES,
                            SERIAL,
                            PART,
                            CableSerial.TOP_SPEED,
                            DOWN,
                            RECOVERY_ERRORS,
                            RECOVERY_WARNINGS,
                            PortLabels.READ))
            .flatMap(Collection::stream)
            .toList();

    private CableQuantities() {}

    static List<Measurement> of(Collection<CableEnd> ends, Fabric fabric, boolean withLanes) {
        List<Measurement> values = new ArrayList<>(labels(ends, fabric));

        for (CableEnd end :
                ends.stream().sorted(Comparator.comparing(CableEnd::id)).toList()) {
            PortId id = end.id();
            RATES.forEach((kind, quantity) -> end.total(kind)
                    .filter(ErrorRate::isKnown)
                    .ifPresent(total -> values.add(quantity.at(id, total.rate()))));
            RECENT_RATES.forEach((kind, quantity) -> end.recent(kind)
                    .ifPresent(
                            recent -> values.add(quantity.at(id, Double.parseDouble(ErrorRate.text(recent.rate()))))));
            COUNTS.forEach((kind, quantity) ->
                    end.total(kind).ifPresent(total -> values.add(quantity.at(id, total.errors()))));
            end.registers()
                    .get(BitErrors.REGISTER)
                    .ifPresent(errors -> values.add(BYTES.at(id, errors.data().get(BitErrors.BITS) >>> 3)));
            LOWEST.forEach((sensor, quantity) -> end.values(sensor).stream()
                    .min(Double::compare)
                    .ifPresent(lowest -> values.add(quantity.at(id, lowest))));
            if (withLanes) {
                LANES.forEach((sensor, quantity) -> {
                    List<Double> lanes = end.values(sensor);
                    IntStream.range(0, lanes.size())
                            .forEach(lane -> values.add(quantity.at(id, lanes.get(lane), Integer.toString(lane))));
                });
            }
            end.module().ifPresent(module -> {
                values.add(SERIAL.at(id, module.serial()));
                module.topSpeed(end.registers().get(LinkStatus.REGISTER).flatMap(LinkStatus::cableSpeed))
                        .ifPresent(speed -> values.add(CableSerial.TOP_SPEED.at(id, speed.name())));
                values.add(PART.at(id, (module.vendor() + " " + module.part()).strip()));
            });
            for (FastRecovery counts : end.registers().all(FastRecovery.REGISTER)) {
                counts.errors()
                        .ifPresent(count -> values.add(RECOVERY_ERRORS.at(id, count.longValue(), counts.trigger())));
                counts.warnings()
                        .ifPresent(count -> values.add(RECOVERY_WARNINGS.at(id, count.longValue(), counts.trigger())));
            }
            end.registers().get(DownReason.REGISTER).ifPresent(reason -> values.add(DOWN.at(id, reason.toString())));
        }
        return values;
    }

    static List<Measurement> labels(Collection<CableEnd> ends, Fabric fabric) {
        PortLabels byModel = PortLabels.of(fabric);
        return ends.stream()
                .filter(end -> !end.label().isEmpty()
                        && !end.label()
                                .equals(byModel.at(end.id())
                                        .orElse(Integer.toString(end.id().port()))))
                .map(end -> PortLabels.READ.at(end.id(), end.label()))
                .toList();
    }
}
