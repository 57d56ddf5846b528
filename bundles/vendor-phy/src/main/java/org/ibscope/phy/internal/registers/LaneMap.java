package org.ibscope.phy.internal.registers;

import java.util.List;
import java.util.stream.IntStream;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** PMLP: which of its module's lanes a port uses. The second port of a twin cage has 4 to 7. */
public record LaneMap(Data<LaneMap> data) {
    public static final Register<LaneMap> REGISTER = new Register<>("PMLP", 0x5002, 36, LaneMap::new).forLocalPort();
    public static final Field<LaneMap> RX_DIFFERS = REGISTER.field("rxtx", 0, 1);
    public static final Field<LaneMap> WIDTH = REGISTER.field("width", 24, 8);
    public static final List<Field<LaneMap>> RX_LANES = REGISTER.series("rx_lane_", 36, 4, ModuleInfo.LANES, 32);
    public static final List<Field<LaneMap>> TX_LANES = REGISTER.series("tx_lane_", 44, 4, ModuleInfo.LANES, 32);

    /** Consecutive lanes. */
    public static LaneMap of(int first, int width) {
        Data.Builder<LaneMap> map = REGISTER.request().set(WIDTH, width);
        IntStream.range(0, width).forEach(lane -> map.set(TX_LANES.get(lane), first + lane));
        return new LaneMap(map.build());
    }

    /** It is 0 for a number that no port has now. */
    public int width() {
        return Math.min(data.getInt(WIDTH), ModuleInfo.LANES);
    }

    public int moduleLane(Sensor sensor, int lane) {
        boolean isApart = sensor == Sensor.RX_POWER && data.get(RX_DIFFERS) == 1;
        return data.getInt((isApart ? RX_LANES : TX_LANES).get(lane)) % ModuleInfo.LANES;
    }
}
