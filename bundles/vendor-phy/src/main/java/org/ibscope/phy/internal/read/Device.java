package org.ibscope.phy.internal.read;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import org.ibscope.mad.Guid;
import org.ibscope.phy.internal.registers.ChipTemperature;
import org.ibscope.phy.internal.registers.FanAlarms;
import org.ibscope.phy.internal.registers.FanList;
import org.ibscope.phy.internal.registers.FanSpeed;
import org.ibscope.phy.internal.registers.PcieLink;
import org.ibscope.phy.internal.registers.PowerSupplies;
import org.ibscope.phy.internal.registers.Product;

/** What was read of a switch or an adapter as a whole. */
public record Device(Guid guid, RegisterValues registers) {
    /** How a fan runs. */
    public enum FanState {
        OK,
        STOPPED,
        TOO_SLOW,
        TOO_FAST,
        UNKNOWN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** One rotor. Its speed is empty if the switch does not tell. */
    public record Fan(int number, OptionalInt rpm, FanState state) {}

    /** One of which nothing is known. */
    public static Device unread(Guid guid) {
        return new Device(guid, new RegisterValues());
    }

    public boolean hasReadings() {
        return !registers.isEmpty();
    }

    public Optional<Product> product() {
        return registers.get(Product.REGISTER);
    }

    public Optional<ChipTemperature> temperature() {
        return registers.get(ChipTemperature.REGISTER);
    }

    public List<Fan> fans() {
        Optional<FanAlarms> alarms = registers.get(FanAlarms.REGISTER);
        List<FanSpeed> speeds = registers.all(FanSpeed.REGISTER);
        return registers.get(FanList.REGISTER).map(FanList::numbers).orElse(List.of()).stream()
                .map(number -> {
                    OptionalInt rpm = speeds.stream()
                            .filter(speed -> speed.number() == number)
                            .mapToInt(FanSpeed::rpm)
                            .findFirst();
                    FanState state = rpm.orElse(-1) == 0
                            ? FanState.STOPPED
                            : alarms.filter(each -> each.isSlow(number)).isPresent()
                                    ? FanState.TOO_SLOW
                                    : alarms.filter(each -> each.isFast(number)).isPresent()
                                            ? FanState.TOO_FAST
                                            : rpm.isEmpty() && alarms.isEmpty() ? FanState.UNKNOWN : FanState.OK;
                    return new Fan(number, rpm, state);
                })
                .toList();
    }

    public List<PowerSupplies.Supply> supplies() {
        return registers.get(PowerSupplies.REGISTER).map(PowerSupplies::all).orElse(List.of());
    }

    /** The first of its links. */
    public Optional<PcieLink> pcie() {
        return pcieLinks().stream().findFirst();
    }

    /** By index. Firmware that ignores the index gives its one link for each. */
    public List<PcieLink> pcieLinks() {
        List<PcieLink> links = registers.all(PcieLink.REGISTER).stream()
                .filter(PcieLink::isInUse)
                .sorted(Comparator.comparingInt(PcieLink::index))
                .toList();
        boolean isOne = links.size() == PcieLink.INDEXES
                && links.stream()
                                .map(link -> link.data().toBuilder()
                                        .set(PcieLink.INDEX, 0)
                                        .build())
                                .distinct()
                                .count()
                        == 1;
        return isOne ? links.subList(0, 1) : links;
    }

    public boolean hasAllPcieIndexes() {
        return registers.all(PcieLink.REGISTER).size() == PcieLink.INDEXES;
    }

    public boolean hasAllFanSpeeds() {
        return registers.isRefused(FanSpeed.REGISTER)
                || fans().stream().allMatch(fan -> fan.rpm().isPresent());
    }

    /** Whether it answered all that a device of its kind is asked, if only by refusing. */
    public boolean isWhole(boolean isSwitch) {
        return Devices.registersOf(isSwitch).stream().allMatch(registers::isAnswered)
                && (isSwitch
                        ? registers.isAnswered(FanList.REGISTER) && hasAllFanSpeeds()
                        : registers.isRefused(PcieLink.REGISTER) || hasAllPcieIndexes());
    }
}
