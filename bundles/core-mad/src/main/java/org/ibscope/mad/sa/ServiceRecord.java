package org.ibscope.mad.sa;

import static org.ibscope.mad.layout.Format.HEX;

import java.util.ArrayList;
import java.util.List;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** A service that a port has registered. */
public final class ServiceRecord {
    public static final Layout<ServiceRecord> LAYOUT = Layout.sa("ServiceRecord", 0x31, 176);
    public static final Field<ServiceRecord> ID =
            LAYOUT.field("ServiceID", 0, 64, HEX).mask(0);
    public static final BytesField<ServiceRecord> GID =
            LAYOUT.gid("ServiceGID", 64).mask(1);
    public static final Field<ServiceRecord> P_KEY =
            LAYOUT.field("ServiceP_Key", 192, 16, HEX).mask(2);
    public static final Field<ServiceRecord> LEASE =
            LAYOUT.field("ServiceLease", 224, 32, HEX).mask(4);
    public static final BytesField<ServiceRecord> KEY =
            LAYOUT.bytes("ServiceKey", 256, 128).mask(5).secret();
    public static final BytesField<ServiceRecord> NAME =
            LAYOUT.text("ServiceName", 384, 512).mask(6);
    /** 128 bits of each width: ServiceData8.1 to 8.16, and so on to ServiceData64.2. */
    public static final List<Field<ServiceRecord>> DATA = data();

    private ServiceRecord() {}

    private static List<Field<ServiceRecord>> data() {
        List<Field<ServiceRecord>> fields = new ArrayList<>();
        int offset = 896;
        for (int width = 8; width <= 64; width *= 2) {
            for (int number = 1; number <= 128 / width; number++, offset += width) {
                fields.add(LAYOUT.field("ServiceData" + width + "." + number, offset, width, HEX)
                        .mask(7 + fields.size()));
            }
        }
        return List.copyOf(fields);
    }
}
