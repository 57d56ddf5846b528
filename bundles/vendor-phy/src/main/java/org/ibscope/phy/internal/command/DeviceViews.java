package org.ibscope.phy.internal.command;

import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.ibscope.fabric.Node;
import org.ibscope.phy.internal.read.Device;
import org.ibscope.phy.internal.registers.ChipTemperature;
import org.ibscope.phy.internal.registers.PcieLink;
import org.ibscope.phy.internal.registers.PowerSupplies;
import org.ibscope.phy.internal.registers.Product;
import org.ibscope.phy.internal.registers.Sensor;
import org.ibscope.util.Json;
import org.ibscope.util.TextTable;
import org.jspecify.annotations.Nullable;

/** Switches and adapters as a table, one in detail, as CSV and as JSON. */
final class DeviceViews {
    private static final String NONE = "-";

    /** {@code lack} says why there is no reading, and is null if there is one. */
    record Row(Node node, Device device, @Nullable String lack) {}

    private DeviceViews() {}

    static void table(List<Row> rows, PrintWriter out) {
        TextTable table = new TextTable(column -> column == 3);
        table.add(List.of("NODE", "PART", "SERIAL", "TEMP", "FANS", "POWER", "PCIE", ""));
        for (Row row : rows) {
            Device device = row.device;
            table.add(List.of(
                    row.node.toString(),
                    device.product().map(Product::part).orElse(NONE),
                    device.product().map(Product::serial).orElse(NONE),
                    device.temperature()
                            .map(chip -> Sensor.TEMPERATURE.text(chip.celsius()))
                            .orElse(NONE),
                    share(goodFans(device), device.fans().size()),
                    share(goodSupplies(device), device.supplies().size()),
                    device.pcieLinks().isEmpty()
                            ? NONE
                            : device.pcieLinks().stream()
                                    .map(PcieLink::toString)
                                    .collect(Collectors.joining(" + ")),
                    Objects.toString(row.lack, "")));
        }
        table.print(out);
    }

    private static long goodFans(Device device) {
        return device.fans().stream()
                .filter(fan -> fan.state() == Device.FanState.OK)
                .count();
    }

    private static long goodSupplies(Device device) {
        return device.supplies().stream().filter(PowerSupplies.Supply::isGood).count();
    }

    private static String share(long good, int all) {
        return all == 0 ? NONE : good + " of " + all + " ok";
    }

    static void details(Row row, PrintWriter out) {
        Device device = row.device;
        TextTable table = new TextTable(column -> false);
        BiConsumer<String, String> line = (heading, text) -> table.add(List.of(heading, text));
        line.accept("Node", row.node.shortName());
        line.accept("GUID", row.node.guid().toString());
        Optional.ofNullable(row.lack).ifPresent(lack -> line.accept("Reading", lack));
        device.product().ifPresent(product -> {
            line.accept("Part", product.part());
            line.accept("Serial", product.serial());
        });
        device.temperature()
                .ifPresent(chip -> line.accept(
                        "Chip",
                        Sensor.TEMPERATURE.text(chip.celsius())
                                + boxed(chip.limit())
                                        .map(limit -> " (limit " + Sensor.TEMPERATURE.digits(limit) + ")")
                                        .orElse("")));
        device.fans()
                .forEach(fan -> line.accept(
                        "Fan " + fan.number(),
                        fan.state()
                                + boxed(fan.rpm())
                                        .map(rpm -> ", " + rpm + " rpm")
                                        .orElse("")));
        device.supplies()
                .forEach(supply -> line.accept(
                        "Power supply " + supply.number(),
                        (supply.hasBadFan()
                                        ? "its fan has failed"
                                        : supply.state().toString())
                                + boxed(supply.watts())
                                        .map(watts -> ", " + watts + " W")
                                        .orElse("") + " (unconfirmed register)"));
        device.pcieLinks().forEach(link -> line.accept("PCIe", link + " (the adapter can do " + link.best() + ")"));
        table.print(out);
    }

    static Json json(Row row) {
        Device device = row.device;
        return Json.object()
                .put("guid", row.node.guid())
                .put("description", row.node.description())
                .put("type", row.node.type())
                .put("reading", Objects.toString(row.lack, "read"))
                .put("partNumber", device.product().map(Product::part).orElse(null))
                .put("serialNumber", device.product().map(Product::serial).orElse(null))
                .put(
                        "temperatureCelsius",
                        device.temperature().map(ChipTemperature::celsius).orElse(null))
                .put(
                        "temperatureLimitCelsius",
                        device.temperature()
                                .flatMap(chip -> boxed(chip.limit()))
                                .orElse(null))
                .put(
                        "fans",
                        device.fans().stream()
                                .map(fan -> Json.object()
                                        .put("number", fan.number())
                                        .put("state", fan.state())
                                        .put("rpm", boxed(fan.rpm()).orElse(null))))
                .put(
                        "powerSupplies",
                        device.supplies().stream()
                                .map(supply -> Json.object()
                                        .put("number", supply.number())
                                        .put("state", supply.state())
                                        .put("fanFailed", supply.hasBadFan())
                                        .put("watts", boxed(supply.watts()).orElse(null))))
                .put("pcie", device.pcie().map(DeviceViews::json).orElse(null))
                .put("pcieLinks", device.pcieLinks().stream().map(DeviceViews::json));
    }

    private static Json json(PcieLink link) {
        return Json.object()
                .put("width", link.width())
                .put("generation", link.generation())
                .put("maxWidth", link.bestWidth())
                .put("maxGeneration", link.bestGeneration());
    }

    static CsvColumns<Row> csv(List<Row> rows) {
        return new CsvColumns<Row>()
                .add("guid", row -> row.node.guid())
                .add("description", row -> row.node.description())
                .add("type", row -> row.node.type())
                .add("reading", row -> Objects.toString(row.lack, "read"))
                .addOptional("part", row -> row.device.product().map(Product::part))
                .addOptional("serial", row -> row.device.product().map(Product::serial))
                .addOptional(
                        "temperature_celsius", row -> row.device.temperature().map(ChipTemperature::celsius))
                .addOptional(
                        "temperature_limit_celsius",
                        row -> row.device.temperature().flatMap(chip -> boxed(chip.limit())))
                .add("fans", row -> row.device.fans().size())
                .add("fans_ok", row -> goodFans(row.device))
                .add("power_supplies", row -> row.device.supplies().size())
                .add("power_supplies_ok", row -> goodSupplies(row.device))
                .addOptional("pcie_width", row -> row.device.pcie().map(PcieLink::width))
                .addOptional("pcie_generation", row -> row.device.pcie().map(PcieLink::generation))
                .addOptional("pcie_max_width", row -> row.device.pcie().map(PcieLink::bestWidth))
                .addOptional("pcie_max_generation", row -> row.device.pcie().map(PcieLink::bestGeneration));
    }

    private static Optional<Integer> boxed(OptionalInt value) {
        return value.stream().boxed().findAny();
    }

    private static Optional<Double> boxed(OptionalDouble value) {
        return value.stream().boxed().findAny();
    }
}
