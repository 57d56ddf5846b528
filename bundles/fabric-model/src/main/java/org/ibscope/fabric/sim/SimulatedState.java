package org.ibscope.fabric.sim;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;

/**
 * What agents remember about one node or port. It holds only numbers, text and bytes, so it outlives an agent's bundle
 * and keeps none of its classes loaded.
 *
 * <p>All agents share it, so begin each key with your own name: {@code acme.fan.2}. A key that holds another kind of
 * value than the one asked for counts as absent.
 */
public final class SimulatedState {
    private final Map<String, Object> values = new HashMap<>();

    public long number(String key, long ifAbsent) {
        return values.get(key) instanceof Long value ? value : ifAbsent;
    }

    public void setNumber(String key, long value) {
        values.put(key, value);
    }

    public double decimal(String key, double ifAbsent) {
        return values.get(key) instanceof Double value ? value : ifAbsent;
    }

    public void setDecimal(String key, double value) {
        values.put(key, value);
    }

    public String text(String key, String ifAbsent) {
        return values.get(key) instanceof String value ? value : ifAbsent;
    }

    public void setText(String key, String value) {
        values.put(key, value);
    }

    /** All zeros if it is absent. If the layout has grown since the data was set, the rest is zeros. */
    public <T> Data<T> data(String key, Layout<T> layout) {
        byte[] stored = values.get(key) instanceof byte[] bytes ? bytes : new byte[0];
        return layout.decode(Arrays.copyOf(stored, layout.size()), 0);
    }

    public void setData(String key, Data<?> value) {
        values.put(key, value.bytes());
    }
}
