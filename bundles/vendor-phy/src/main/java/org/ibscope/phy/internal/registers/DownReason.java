package org.ibscope.phy.internal.registers;

import java.util.Optional;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** PDDR's page 1: why the firmware cannot bring a link up. */
public record DownReason(Data<DownReason> data) {
    public static final Register<DownReason> REGISTER =
            new Register<>("PDDR.1", 0x5031, 16, DownReason::new).forPort().with("page_select", 56, 8, 1);
    public static final Field<DownReason> CODE = REGISTER.field("monitor_opcode", 112, 16);

    public int code() {
        return data.getInt(CODE);
    }

    public boolean isHeat() {
        return code() == 1030;
    }

    /** A later firmware may have more codes, and any of them may be a fault. */
    public boolean isKnown() {
        return fault().isPresent() || otherCause().isPresent();
    }

    /** What is wrong, if the code blames the module or the signal. */
    public Optional<String> fault() {
        return Optional.ofNullable(
                switch (code()) {
                    case 5, 6, 7, 8, 62, 63, 64, 65, 66 -> "the link fails to train";
                    case 15, 17, 42, 48, 49, 52 -> "the signal is too poor";
                    case 16, 24, 25, 26, 27, 28, 29, 30, 31, 32 -> "the cable is not made for this port's protocol";
                    case 70 -> "the link has too many bit errors to be used";
                    case 56 -> "the module's lanes are not in step";
                    case 1025, 1028, 1029, 1036 -> "the firmware does not accept this cable";
                    case 1026 -> "the bus to the module is stuck";
                    case 1027 -> "the module's memory cannot be read";
                    case 1030 -> "the module has shut down from heat";
                    case 1031 -> "the cable has a short circuit";
                    case 1032, 1035, 1040 -> "the module needs more power than the device can give";
                    case 1042, 1047, 1048, 1050, 1051, 1052, 1053 -> "the module fails to start";
                    case 1055 -> "the external laser's fibre is dirty";
                    case 1057 -> "the external laser is unplugged";
                    case 1056, 1058, 1059, 1060, 1061, 1062, 1063 -> "the external laser has a fault";
                    default -> null;
                });
    }

    /** Such as a port that is switched off, or that hears nothing. */
    private Optional<String> otherCause() {
        return Optional.ofNullable(
                switch (code()) {
                    case 0 -> "the firmware sees nothing wrong";
                    case 1, 1033 -> "the port is switched off";
                    case 2, 3, 4, 38, 39, 69 -> "the two ends did not negotiate a link";
                    case 9, 10, 11, 12, 13 -> "the two ends' settings do not match";
                    case 14 -> "the other end reports a fault";
                    case 18, 19, 22, 23, 50, 55 -> "the firmware has an internal error";
                    case 34, 35, 1043, 1044, 1045, 1046 -> "the speed is held down";
                    case 57, 60 -> "no signal comes from the other end";
                    case 68 -> "the firmware took too long to gather its debug data";
                    case 128, 1023 -> "the firmware does not know yet";
                    case 1024 -> "the cable is unplugged";
                    case 1034, 1054 -> "the module is switched off";
                    default -> null;
                });
    }

    @Override
    public String toString() {
        return fault().or(this::otherCause).orElse(Register.UNKNOWN_REASON)
                + (code() == 0 ? "" : " (code " + code() + ")");
    }
}
