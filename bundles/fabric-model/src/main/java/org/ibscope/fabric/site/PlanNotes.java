package org.ibscope.fabric.site;

import java.util.Map;
import org.ibscope.fabric.PortId;

/** What a cabling plan says about ports for those who must find them: {@code snapshot.get(PlanNotes.class)}. */
public record PlanNotes(Map<PortId, Note> byPort) {
    /** Each is empty if the plan does not give it. */
    public record Note(String rack, String cableId) {
        public static final Note NONE = new Note("", "");
    }
}
