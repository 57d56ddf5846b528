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

    public Wording(Object place, String problem) {
        this(place.toString(), problem, Map.of());
    }

    /** The same with its place apart, if it came as one text that begins with this name, as those of the history do. */
    public Wording placed(String name) {
        return place.isEmpty() && problem.startsWith(name + ": ")
                ? new Wording(name, problem.substring(name.length() + 2), evidence)
                : this;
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
