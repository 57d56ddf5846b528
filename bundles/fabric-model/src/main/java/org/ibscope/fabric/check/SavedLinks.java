package org.ibscope.fabric.check;

import java.util.Map;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.LinkRate;

/**
 * What a file that has no PortInfo tells of its links, by either end. A {@link SnapshotReader} adds it to its snapshot.
 *
 * @param inactive the state of each link that is up but not Active
 * @param supported the best rate that both ends support, where the file says that a link could do better
 */
public record SavedLinks(Map<PortId, String> inactive, Map<PortId, LinkRate> supported) {
    public static final SavedLinks NONE = new SavedLinks(Map.of(), Map.of());
}
