package org.ibscope.phy.internal.command;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.phy.internal.read.ErrorRate;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.FecBins;
import org.ibscope.phy.internal.registers.LaneMap;
import org.ibscope.phy.internal.registers.ModuleInfo;
import org.ibscope.phy.internal.registers.Sensor;
import org.ibscope.util.Json;

/** The ends of cables for programs: as JSON and as CSV. */
final class CableExports {

    private static final List<Sensor> SENSORS =
            List.of(Sensor.TEMPERATURE, Sensor.VOLTAGE, Sensor.RX_POWER, Sensor.TX_POWER, Sensor.BIAS);

    private CableExports() {}

    private static String name(Sensor sensor) {
        return switch (sensor) {
            case TEMPERATURE -> "temperatureCelsius";
            case VOLTAGE -> "voltageVolts";
            case RX_POWER -> "rxPowerDbm";
            case TX_POWER -> "txPowerDbm";
            case BIAS -> "biasMilliamps";
        };
    }

    static Json json(CableRow row, Fabric fabric) {
        Port peer = row.port().peer();
        return fabric.json(row.port().id())
                .put("label", row.label().isEmpty() ? null : row.label())
                .put("peer", peer == null ? null : fabric.json(peer.id()))
                .put("up", row.isUp())
                .put("rate", row.rate().orElse(null))
                .put("reading", row.lack() == null ? "read" : row.lack())
                .put("ber", row.ber(BerKind.RAW).map(raw -> ber(row, raw)).orElse(null))
                .put("fec", row.fec().map(mode -> fec(row, mode)).orElse(null))
                .put("module", row.module().map(module -> module(row, module)).orElse(null))
                .put("downReason", row.downReason().orElse(null))
                .put("lastDownReason", row.lastDown().orElse(null))
                .put("fastRecovery", row.fastRecovery().orElse(null));
    }

    private static Json ber(CableRow row, ErrorRate raw) {
        Json json = Json.object();
        for (BerKind kind : CableRow.KINDS) {
            ErrorRate total = row.ber(kind).orElse(null);
            json.put(kind.toString(), total == null ? null : total.rate())
                    .put(kind + "Errors", total == null ? null : whole(total.errors()));
        }
        return json.put("bits", whole(raw.bits())).put("secondsSinceClear", raw.seconds());
    }

    private static Json fec(CableRow row, String mode) {
        Json histogram = Json.object();
        List<Double> counts = row.histogram();
        row.get(FecBins.REGISTER)
                .ifPresent(bins -> IntStream.range(0, counts.size())
                        .forEach(bin -> histogram.put(bins.name(bin), whole(counts.get(bin)))));
        return Json.object().put("mode", mode).put("histogram", counts.isEmpty() ? null : histogram);
    }

    private static Json module(CableRow row, ModuleInfo module) {
        Json json = Json.object()
                .put("vendor", module.vendor())
                .put("partNumber", module.part())
                .put("serialNumber", module.serial())
                .put("type", module.type())
                .put("lengthMeters", row.metres().orElse(null));
        Json limits = Json.object();
        for (Sensor sensor : SENSORS) {
            List<Double> values = row.values(sensor);
            json.put(name(sensor), sensor.isPerLane() ? values : values.isEmpty() ? null : values.get(0));
            limits.put(
                    name(sensor),
                    values.isEmpty()
                            ? null
                            : module.limits(sensor)
                                    .map(each -> List.of(each.low(), each.high()))
                                    .orElse(null));
        }
        return json.put("limits", limits);
    }

    /** Each lane has a column, since a list in one cell cannot be sorted. */
    static CsvColumns<CableRow> csv(List<CableRow> rows) {
        int lanes = Math.max(
                4,
                rows.stream()
                        .mapToInt(row ->
                                row.get(LaneMap.REGISTER).map(LaneMap::width).orElse(0))
                        .max()
                        .orElse(0));
        CsvColumns<CableRow> columns = new CsvColumns<>();
        columns.add("guid", row -> row.port().node().guid())
                .add("port", row -> row.port().number())
                .add("description", row -> row.port().node().description())
                // A spreadsheet would take 17/2 for a date.
                .add(
                        "label",
                        row -> row.label().contains("/")
                                ? "sw" + row.label().replaceFirst("/", "p").replace('/', 's')
                                : row.label())
                .addOptional(
                        "peer_guid",
                        row -> Optional.ofNullable(row.port().peer())
                                .map(peer -> peer.node().guid()))
                .addOptional(
                        "peer_port",
                        row -> Optional.ofNullable(row.port().peer()).map(Port::number))
                .addOptional(
                        "peer_description",
                        row -> Optional.ofNullable(row.port().peer())
                                .map(peer -> peer.node().description()))
                .add("up", CableRow::isUp)
                .addOptional("rate", CableRow::rate)
                .add("reading", row -> Objects.toString(row.lack(), "read"))
                .addOptional("vendor", row -> row.module().map(ModuleInfo::vendor))
                .addOptional("part", row -> row.module().map(ModuleInfo::part))
                .addOptional("serial", row -> row.module().map(ModuleInfo::serial))
                .addOptional("type", row -> row.module().map(ModuleInfo::type))
                .addOptional("length_m", CableRow::metres)
                .addOptional("fec", CableRow::fec);
        for (BerKind kind : CableRow.KINDS) {
            columns.addOptional(kind + "_ber", row -> row.ber(kind).map(ErrorRate::rate))
                    .addOptional(kind + "_errors", row -> row.ber(kind).map(total -> whole(total.errors())));
        }
        columns.addOptional("seconds_since_clear", row -> row.ber(BerKind.RAW).map(total -> whole(total.seconds())));
        for (Sensor sensor : SENSORS) {
            String name = name(sensor).replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
            IntStream.range(0, sensor.isPerLane() ? lanes : 1)
                    .forEach(lane -> columns.addOptional(
                            sensor.isPerLane() ? name + "_" + lane : name,
                            row -> row.values(sensor).stream().skip(lane).findFirst()));
        }
        return columns.addOptional("down_reason", CableRow::downReason)
                .addOptional("last_down_reason", CableRow::lastDown);
    }

    /** JSON and CSV show a count as a whole number. */
    static Number whole(double count) {
        if (count < 0x1p63) {
            return (long) count;
        }
        return count;
    }
}
