package org.ibscope.phy.internal.registers;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** PDDR's page 3: the cable or transceiver in a port. Lanes are the module's, which two ports may share. */
public record ModuleInfo(Data<ModuleInfo> data) {
    public static final int LANES = 8;

    /** module_info_ext asks for light in microwatts. */
    public static final Register<ModuleInfo> REGISTER = new Register<>("PDDR.3", 0x5031, 168, ModuleInfo::new)
            .forPort()
            .with("page_select", 56, 8, 3)
            .with("module_info_ext", 33, 2, 1);

    public static final Field<ModuleInfo> TECHNOLOGY = REGISTER.field("cable_technology", 64, 8);
    public static final Field<ModuleInfo> TYPE = REGISTER.field("cable_type", 96, 4);
    public static final Field<ModuleInfo> LENGTH = REGISTER.field("cable_length", 104, 8);
    public static final Field<ModuleInfo> FORM = REGISTER.field("cable_identifier", 112, 8);
    public static final BytesField<ModuleInfo> VENDOR = REGISTER.layout().text("vendor_name", 224, 128);
    public static final BytesField<ModuleInfo> PART = REGISTER.layout().text("vendor_pn", 352, 128);
    public static final BytesField<ModuleInfo> SERIAL = REGISTER.layout().text("vendor_sn", 544, 128);
    public static final Field<ModuleInfo> BIAS_SCALE = REGISTER.field("tx_bias_scaling_factor", 1300, 2);
    public static final Field<ModuleInfo> SPEEDS = REGISTER.field("ib_compliance_code", 1302, 10);
    public static final Field<ModuleInfo> SENSORS = REGISTER.field("monitor_cap_mask", 1328, 8);

    /** A sensor's fields: one value or one for each lane, and the limits of its alarms. */
    public record Fields(List<Field<ModuleInfo>> values, Field<ModuleInfo> high, Field<ModuleInfo> low) {}

    /** In the order of {@link Sensor}. */
    private static final List<Fields> FIELDS = List.of(
            declare("temperature", 672, 1, 1088),
            declare("voltage", 688, 1, 1120),
            declare("tx_power", 832, LANES, 1184),
            declare("rx_power", 704, LANES, 1152),
            declare("tx_bias", 960, LANES, 1216));

    public static final int ACTIVE_CABLE = 1, TRANSCEIVER = 2, PASSIVE_COPPER = 3, UNPLUGGED = 4;

    /** What mstlink shows for no light at all. */
    public static final double DARK = -40;

    private static final Set<Integer> CMIS_FORMS = Set.of(5, 6, 7, 8, 10),
            COPPER = Set.of(0x0a, 0x0b, 0x0c, 0x0d, 0x0e, 0x0f, 0x12, 0x13, 0x14);

    /** As in byte 164 of SFF-8636. */
    private static final List<LinkSpeed> SPEED_BITS = LinkStatus.SPEED_BITS.stream()
            .filter(speed -> speed != LinkSpeed.FDR10)
            .toList();

    /** The limits beyond which the module raises its own alarm. */
    public record Limits(double low, double high) {}

    private static Fields declare(String name, int offset, int count, int limits) {
        return new Fields(
                count == 1
                        ? List.of(REGISTER.field(name, offset, 16))
                        : REGISTER.series(name + "_lane", offset, 16, count, 16),
                REGISTER.field(name + "_high_th", limits, 16),
                REGISTER.field(name + "_low_th", limits + 16, 16));
    }

    public static Fields fields(Sensor sensor) {
        return FIELDS.get(sensor.bit());
    }

    public boolean isPresent() {
        int type = data.getInt(TYPE);
        return type != UNPLUGGED && (type != 0 || !serial().isEmpty());
    }

    /** Whether the device says that the cage is empty. A module whose memory cannot be read is neither this nor present. */
    public boolean isUnplugged() {
        return data.get(TYPE) == UNPLUGGED;
    }

    /**
     * The highest speed that it is made for, given what the firmware found the cable fit for. For CMIS modules NVIDIA's sources
     * disagree on whether FDR10 has a bit, so there the module's own mask is only an upper bound.
     */
    public Optional<LinkSpeed> topSpeed(Optional<LinkSpeed> byFirmware) {
        Optional<LinkSpeed> own = LinkStatus.highest(data.getInt(SPEEDS), SPEED_BITS);
        return byFirmware.isEmpty() && isCmis()
                ? Optional.empty()
                : Stream.concat(byFirmware.stream(), own.stream()).min(Comparator.naturalOrder());
    }

    public String vendor() {
        return Register.text(data, VENDOR);
    }

    public String part() {
        return Register.text(data, PART);
    }

    public String serial() {
        return Register.text(data, SERIAL);
    }

    private boolean isCmis() {
        return CMIS_FORMS.contains(data.getInt(FORM));
    }

    /** The older standard keeps the technology in the upper half of the byte. */
    public boolean isCopper() {
        int technology = data.getInt(TECHNOLOGY) >> (isCmis() ? 0 : 4);
        return data.get(TYPE) == PASSIVE_COPPER || (data.get(TYPE) == ACTIVE_CABLE && COPPER.contains(technology));
    }

    /** Whether its fibre cannot be taken out. */
    public boolean isOnePiece() {
        return isCopper() || data.get(TYPE) == ACTIVE_CABLE;
    }

    public String type() {
        return switch (data.getInt(TYPE)) {
            case ACTIVE_CABLE -> isCopper() ? "active copper cable" : "active optical cable";
            case TRANSCEIVER -> "optical transceiver";
            case PASSIVE_COPPER -> "passive copper cable";
            case 5 -> "twisted pair";
            case 6, 7, 8 -> "co-packaged optics";
            default -> "unknown";
        };
    }

    /** Empty if it does not say, as a transceiver cannot. */
    public OptionalDouble metres() {
        int code = data.getInt(LENGTH);
        double metres = isCmis() ? (code & 0x3f) * Math.pow(10, code >> 6) / 10 : code;
        return metres == 0 ? OptionalDouble.empty() : OptionalDouble.of(metres);
    }

    /** A temperature of exactly 0 means that there are no readings. Old firmware has no mask, so there the limits tell. */
    public boolean measures(Sensor sensor) {
        if (!isPresent()
                || data.get(TYPE) == PASSIVE_COPPER
                || data.get(fields(Sensor.TEMPERATURE).values.get(0)) == 0
                || (sensor.isPerLane() && isCopper())) {
            return false;
        }
        int mask = data.getInt(SENSORS);
        return mask != 0 ? ((mask >> sensor.bit()) & 1) == 1 : sensor == Sensor.TEMPERATURE || hasReadings(sensor);
    }

    /** Whether an optical module says that it measures its temperature, whatever values it gives. */
    public boolean claimsSensors() {
        return !isCopper() && ((data.getInt(SENSORS) >> Sensor.TEMPERATURE.bit()) & 1) == 1;
    }

    private boolean hasReadings(Sensor sensor) {
        boolean isLight = sensor == Sensor.RX_POWER || sensor == Sensor.TX_POWER;
        return (isLight && !isInMicrowatts())
                ? limits(sensor).isPresent()
                : fields(sensor).values.stream().anyMatch(field -> data.get(field) != 0);
    }

    /** In the sensor's unit. The lane is 0 for one that has a single value. */
    public double value(Sensor sensor, int lane) {
        return convert(sensor, data.getInt(fields(sensor).values.get(lane)));
    }

    public Optional<Limits> limits(Sensor sensor) {
        double low = convert(sensor, data.getInt(fields(sensor).low));
        double high = convert(sensor, data.getInt(fields(sensor).high));
        return low < high ? Optional.of(new Limits(low, high)) : Optional.empty();
    }

    private double convert(Sensor sensor, int raw) {
        return switch (sensor) {
            case TEMPERATURE -> (short) raw / 256.0;
            case VOLTAGE -> raw / 10_000.0;
            case BIAS -> ((2 * raw) << data.getInt(BIAS_SCALE)) / 1000.0;
            case RX_POWER, TX_POWER ->
                !isInMicrowatts() ? (short) raw : raw == 0 ? DARK : Math.round(1000 * Math.log10(raw / 1000.0)) / 100.0;
        };
    }

    /**
     * Old firmware ignores the request for microwatts, and gives whole dBm. No alarm is set as low as 40 microwatts or as high as
     * 40 dBm, so the upper limits tell the unit. Without those, the readings do.
     */
    private boolean isInMicrowatts() {
        Fields received = fields(Sensor.RX_POWER);
        Fields sent = fields(Sensor.TX_POWER);
        if (data.get(received.high) != 0 || data.get(sent.high) != 0) {
            return isBeyondDbm(received.high) || isBeyondDbm(sent.high);
        }
        return Stream.concat(received.values.stream(), sent.values.stream()).anyMatch(this::isBeyondDbm);
    }

    private boolean isBeyondDbm(Field<ModuleInfo> field) {
        return Math.abs((short) data.get(field)) > -DARK;
    }
}
