package org.ibscope.fabric;

import java.util.HexFormat;
import org.ibscope.mad.Guid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;

/** Ports and attributes as ibscope's files hold them, for a collector's {@code save} and {@code restore}. */
public final class Saved {
    private Saved() {}

    /** An object with {@code guid} and {@code port}, to which more may be added. */
    public static Json port(PortId id) {
        return Json.object().put("guid", id.node()).put("port", id.port());
    }

    public static PortId portId(JsonInput saved) {
        return new PortId(saved.get("guid").text(Guid::parse), saved.get("port").number(255));
    }

    /** An attribute that was kept in hex. */
    public static <T> Data<T> data(JsonInput saved, Layout<T> layout) {
        byte[] bytes = saved.text(HexFormat.of()::parseHex);
        if (bytes.length != layout.size()) {
            throw saved.problem("expected " + layout.size() + " bytes");
        }
        return layout.decode(bytes, 0);
    }
}
