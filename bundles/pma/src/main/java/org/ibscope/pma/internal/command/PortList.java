package org.ibscope.pma.internal.command;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;

/** perfquery's ports: one, a list with commas, or a range. */
final class PortList {
    private PortList() {}

    static List<Integer> parse(String text) {
        List<Integer> ports = new ArrayList<>();
        try {
            for (String item : text.replaceFirst(",$", "").split(",", -1)) {
                String[] ends = item.split("-", 2);
                int first = Numbers.parseInt("port", ends[0], 0, PortCounters.ALL_PORTS);
                int last = ends.length == 1 ? first : Numbers.parseInt("port", ends[1], 0, PortCounters.ALL_PORTS - 1);
                if (ends.length == 2 && first >= last) {
                    throw new InputException("a range must go upward");
                }
                IntStream.rangeClosed(first, last).forEach(ports::add);
            }
        } catch (InputException e) {
            throw new InputException("port list " + Text.quote(text) + ": " + e.getMessage(), e);
        }
        return ports;
    }
}
