package org.ibscope.mirror.internal;

import java.util.List;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.util.IbException;

/** What a device says of itself in GeneralInfo, which decides whether it can mirror. */
record Firmware(int device, int major, int minor, int patch) {
    private static final int MIRRORING_DEVICE = 0x1b3;

    /** That device, as the label of a firmware release gives it. */
    static final String MIRRORING_LABEL = "0x%04x".formatted(MIRRORING_DEVICE);

    static final Layout<Firmware> LAYOUT = Layout.of("GeneralInfo", MadClass.vendor(0x0a, 0), 0x17, 44);
    private static final Field<Firmware> DEVICE = LAYOUT.field("DeviceID", 80, 16);
    private static final List<Field<Firmware>> VERSION = LAYOUT.series("Version", 328, 8, 3, Format.DECIMAL);

    /** Refuses a device that cannot mirror: there, the ids of the mirror's attributes may mean something else. */
    static Firmware ofSwitch(MadSession session, Lid lid) {
        Firmware firmware = read(session, lid);
        if (!firmware.canMirror()) {
            throw new IbException("LID %s is device 0x%04x, and only device 0x%04x can mirror"
                    .formatted(lid, firmware.device, MIRRORING_DEVICE));
        }
        return firmware;
    }

    static Firmware read(MadSession session, Lid lid) {
        return of(session.get(Address.of(lid), LAYOUT, 0));
    }

    static Firmware of(Data<Firmware> info) {
        return new Firmware(
                info.getInt(DEVICE),
                info.getInt(VERSION.get(0)),
                info.getInt(VERSION.get(1)),
                info.getInt(VERSION.get(2)));
    }

    boolean canMirror() {
        return device == MIRRORING_DEVICE;
    }

    /** The oldest firmware that works is known only for the mirroring device. Others are asked for the attribute. */
    boolean tooOldForLossy() {
        return canMirror() && (major < 7 || (major == 7 && minor < 4));
    }

    void requireLossy(Lid lid) {
        if (tooOldForLossy()) {
            throw new IbException(
                    "LID %s runs firmware %d.%d.%d, and lossy links need 7.4.0".formatted(lid, major, minor, patch));
        }
    }
}
