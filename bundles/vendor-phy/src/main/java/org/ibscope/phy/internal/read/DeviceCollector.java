package org.ibscope.phy.internal.read;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.phy.internal.registers.PcieLink;
import org.ibscope.phy.internal.registers.PowerSupplies;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Component;

/** Reads each device's serial number, temperature, fans, power supplies and PCIe link. */
@Component
public final class DeviceCollector implements Collector {
    private static final Quantity SERIAL = CableSerial.DEVICE_SERIAL,
            PART = CableSerial.DEVICE_PART,
            TEMPERATURE =
                    Quantity.gauge("chip_temperature", "celsius", "How hot a device's chip is.")
                            .withTolerance(15),
            FAN_SPEED =
                    Quantity.gauge("fan_speed", "rpm", "How fast a fan turns.")
                            .withLabels("fan")
                            .withoutDiff(),
            FAN_OK =
                    Quantity.gauge("fan_ok", "", "1 if a fan turns within the switch's limits, and else 0.")
                            .withLabels("fan"),
            SUPPLY_OK =
                    Quantity.gauge(
                                    "power_supply_ok",
                                    "",
                                    "1 if a power supply gives power, and 0 if it does not or is absent. Unconfirmed.")
                            .withLabels("supply"),
            SUPPLY_LOAD =
                    Quantity.gauge("power_supply_load", "watts", "What a power supply gives. Unconfirmed.")
                            .withLabels("supply")
                            .withoutDiff(),
            PCIE_WIDTH = Quantity.gauge("pcie_width", "lanes", "The width of an adapter's PCIe link."),
            PCIE_GENERATION =
                    Quantity.gauge("pcie_generation", "", "The speed of an adapter's PCIe link, as a generation.");

    @Override
    public String name() {
        return Devices.COLLECTOR;
    }

    @Override
    public Set<String> after() {
        return Set.of(Cables.COLLECTOR);
    }

    @Override
    public List<Quantity> quantities() {
        return List.of(
                SERIAL, PART, TEMPERATURE, FAN_SPEED, FAN_OK, SUPPLY_OK, SUPPLY_LOAD, PCIE_WIDTH, PCIE_GENERATION);
    }

    @Override
    public Optional<Duration> interval() {
        return Optional.of(CableCollector.INTERVAL);
    }

    @Override
    public boolean runsInBackground() {
        return true;
    }

    @Override
    public boolean sendsSmps() {
        return false;
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        RegisterReader reader = RegisterReader.of(snapshot, context);
        Devices devices = Devices.read(reader, snapshot.fabric().nodes());
        return snapshot.with(Devices.class, devices)
                .withMeasurements(devices.byGuid().values().stream()
                        .flatMap(device -> measurements(device).stream())
                        .toList())
                .withGaps(reader.gaps());
    }

    private static List<Measurement> measurements(Device device) {
        PortId id = new PortId(device.guid(), 0);
        List<Measurement> values = new ArrayList<>();
        device.product()
                .ifPresent(product ->
                        values.addAll(List.of(SERIAL.at(id, product.serial()), PART.at(id, product.part()))));
        device.temperature().ifPresent(chip -> values.add(TEMPERATURE.at(id, chip.celsius())));
        for (Device.Fan fan : device.fans()) {
            String number = Integer.toString(fan.number());
            fan.rpm().ifPresent(rpm -> values.add(FAN_SPEED.at(id, rpm, number)));
            if (fan.state() != Device.FanState.UNKNOWN) {
                values.add(FAN_OK.at(id, fan.state() == Device.FanState.OK ? 1 : 0, number));
            }
        }
        for (PowerSupplies.Supply supply : device.supplies()) {
            String number = Integer.toString(supply.number());
            supply.watts().ifPresent(watts -> values.add(SUPPLY_LOAD.at(id, watts, number)));
            if (supply.state() != PowerSupplies.State.UNKNOWN) {
                values.add(SUPPLY_OK.at(id, supply.state() == PowerSupplies.State.OK ? 1 : 0, number));
            }
        }
        device.pcie()
                .ifPresent(link -> values.addAll(
                        List.of(PCIE_WIDTH.at(id, link.width()), PCIE_GENERATION.at(id, link.generation()))));
        return values;
    }

    @Override
    public Optional<Json> save(Snapshot snapshot) {
        return snapshot.get(Devices.class)
                .filter(devices -> !devices.byGuid().isEmpty())
                .map(devices -> SavedRegisters.begin(devices.unsupported())
                        .put(
                                "devices",
                                new TreeMap<>(devices.byGuid())
                                        .values().stream()
                                                .map(device -> Json.object()
                                                        .put("guid", device.guid())
                                                        .put(
                                                                "registers",
                                                                device.registers()
                                                                        .saved()))));
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        SavedRegisters.requireKnown(saved);
        Map<Guid, Device> devices = new HashMap<>();
        saved.get("devices")
                .items()
                .map(each ->
                        new Device(each.get("guid").text(Guid::parse), RegisterValues.restore(each.get("registers"))))
                .forEach(device -> devices.put(device.guid(), device));
        if (SavedRegisters.isFirstFormat(saved)) {
            // It has only the first PCIe index.
            devices.values().stream()
                    .map(Device::registers)
                    .filter(values -> values.get(PcieLink.REGISTER).isPresent())
                    .forEach(values -> IntStream.range(1, PcieLink.INDEXES)
                            .mapToObj(PcieLink::at)
                            .forEach(values::add));
        }
        Map<Guid, List<RegisterValues>> read = devices.values().stream()
                .collect(Collectors.toMap(Device::guid, device -> List.of(device.registers())));
        return snapshot.with(Devices.class, new Devices(devices, SavedRegisters.unsupported(saved, snapshot, read)));
    }
}
