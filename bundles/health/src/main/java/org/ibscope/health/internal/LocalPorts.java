package org.ibscope.health.internal;

import java.util.List;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;

/**
 * Where a run looked from.
 *
 * @param unmet the host's other Active ports that the scan did not come to
 */
public record LocalPorts(Name used, List<Name> unmet) {
    public record Name(String device, int port) {
        static Name of(LocalPort port) {
            return new Name(port.device(), port.number());
        }

        static Name of(JsonInput saved) {
            return new Name(
                    Text.printable(saved.get("device").text()),
                    saved.get("port").number(255));
        }

        public Json json() {
            return Json.object().put("device", device).put("port", port);
        }

        @Override
        public String toString() {
            return device + " port " + port;
        }
    }
}
