package org.ibscope.mellanox.internal;

import java.util.List;
import java.util.stream.Collectors;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;

/** A device's hardware, firmware and board. */
final class GeneralInfo {
    static final MadClass CLASS = MadClass.vendor(0x0a, 0);
    static final int MELLANOX = 0x2c9, INFINISCALE_4 = 0x1b3;

    static final Layout<GeneralInfo> LAYOUT = Layout.of("GeneralInfo", CLASS, 0x17, 136);
    static final Field<GeneralInfo> REVISION = LAYOUT.field("HWRevision", 64, 16);
    static final Field<GeneralInfo> DEVICE = LAYOUT.field("DeviceID", 80, 16);
    static final Field<GeneralInfo> UPTIME = LAYOUT.field("UpTime", 288, 32);
    private static final List<Field<GeneralInfo>> FIRMWARE = LAYOUT.series("FW", 328, 8, 3, Format.DECIMAL);
    static final Field<GeneralInfo> BUILD = LAYOUT.field("BuildID", 352, 32);
    static final Field<GeneralInfo> MONTH = LAYOUT.field("Month", 384, 8);
    static final Field<GeneralInfo> DAY = LAYOUT.field("Day", 392, 8);
    static final Field<GeneralInfo> YEAR = LAYOUT.field("Year", 400, 16);
    static final BytesField<GeneralInfo> BOARD = LAYOUT.text("PSID", 448, 128);
    static final Field<GeneralInfo> INI_VERSION = LAYOUT.field("INIFileVersion", 576, 32);
    /** Newer devices have 32-bit firmware numbers here. Older ones have their software's version in the same bytes. */
    private static final List<Field<GeneralInfo>> WIDE_FIRMWARE = LAYOUT.series("ExtFW", 608, 32, 3, Format.DECIMAL);

    private static final List<Field<GeneralInfo>> SOFTWARE = LAYOUT.series("SW", 616, 8, 3, Format.DECIMAL);
    private static final List<Field<GeneralInfo>> LATER_SOFTWARE = LAYOUT.series("ExtSW", 840, 8, 3, Format.DECIMAL);

    private GeneralInfo() {}

    /** Whether it has 32-bit firmware numbers. InfiniScale III, InfiniHost and the first ConnectX never do. */
    private static boolean isWide(Data<GeneralInfo> info) {
        int device = info.getInt(DEVICE);
        boolean old = device == ConfigSpace.INFINISCALE_3 || (device >= 0x5a44 && device <= 0x6778) || device == 0xa87c;
        return !old && (info.get(WIDE_FIRMWARE.get(0)) != 0 || device == INFINISCALE_4);
    }

    static List<Long> firmware(Data<GeneralInfo> info) {
        return (isWide(info) ? WIDE_FIRMWARE : FIRMWARE).stream().map(info::get).toList();
    }

    /** Such as 20.39.1002. */
    static String release(List<Long> firmware) {
        return firmware.stream().map(String::valueOf).collect(Collectors.joining("."));
    }

    /** Starts an answer with both forms of a version. The 8-bit form has the low byte of each number. */
    static Data.Builder<GeneralInfo> withFirmware(List<Long> version) {
        Data.Builder<GeneralInfo> info = LAYOUT.builder();
        for (int i = 0; i < version.size(); i++) {
            info.set(FIRMWARE.get(i), version.get(i) & 0xff).set(WIDE_FIRMWARE.get(i), version.get(i));
        }
        return info;
    }

    static List<Long> software(Data<GeneralInfo> info) {
        return (isWide(info) ? LATER_SOFTWARE : SOFTWARE)
                .stream().map(info::get).toList();
    }
}
