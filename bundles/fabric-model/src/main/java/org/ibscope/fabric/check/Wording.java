package org.ibscope.fabric.check;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The parts of a finding's message: "PLACE: PROBLEM. EVIDENCE. EVIDENCE".
 *
 * @param place the name of a cable or a node, or empty
 * @param evidence sentences in their order, each under a word for its source
 */
public record Wording(String place, String problem, Map<String, String> evidence) {
    public Wording {
        evidence = evidence.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(evidence));
    }

    /** For a message that comes as one text, as the stored ones do. Its place ends at the colon after a cable's or a node's name. */
    public static Wording of(String message) {
        int colon = message.indexOf(": ", Math.max(0, message.indexOf(" <-> ")));
        return colon > 0
                ? new Wording(message.substring(0, colon), message.substring(colon + 2), Map.of())
                : new Wording("", message, Map.of());
    }

    /** The same as it reads where this place has been named already. */
    public Wording at(String named) {
        return place.equals(named) ? new Wording("", problem, evidence) : this;
    }

    /** Without the evidence. */
    public String headline() {
        return place.isEmpty() ? problem : place + ": " + problem;
    }

    @Override
    public String toString() {
        return evidence.isEmpty() ? headline() : headline() + ". " + String.join(". ", evidence.values());
    }
}
