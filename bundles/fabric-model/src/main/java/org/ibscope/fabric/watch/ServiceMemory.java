package org.ibscope.fabric.watch;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.NodeNames;

/**
 * What a running serve knows, for --max-age.
 *
 * @param scanned when the scan began
 * @param names the map that the fabric's descriptions are from
 * @param readings each collector's latest, by its name
 */
public record ServiceMemory(
        Fabric fabric, Instant scanned, String localPort, NodeNames names, Map<String, Reading> readings) {
    /** {@code added} is only what the collector added. */
    public record Reading(Snapshot added, Instant time) {
        /** Whether it was made with the values that a run has for some options. */
        public boolean fits(List<Setting> options, Snapshot asked) {
            return options.stream()
                    .map(Setting::name)
                    .allMatch(name -> asked.settings(name).equals(added.settings(name)));
        }
    }
}
