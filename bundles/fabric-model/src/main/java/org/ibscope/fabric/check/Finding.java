package org.ibscope.fabric.check;

import java.util.List;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.PortId;
import org.ibscope.util.Json;

/**
 * One thing that a check found.
 *
 * @param message what is wrong, and where
 * @param advice what to do about it
 * @param ports for a cable, both ends; for a whole node, its port 0
 */
public record Finding(Severity severity, String message, String advice, List<PortId> ports) {
    public Finding {
        ports = List.copyOf(ports);
    }

    /** As JSON output gives it, under the id of the check that made it. */
    public Json json(String check, Fabric fabric) {
        return Json.object()
                .put("check", check)
                .put("severity", severity)
                .put("message", message)
                .put("advice", advice)
                .put("ports", ports.stream().map(fabric::json));
    }

    /** A finding about a cable. Its message begins with the names of both ends. */
    public static Finding on(Link cable, Severity severity, String problem, String advice) {
        return new Finding(
                severity,
                cable + ": " + problem,
                advice,
                List.of(cable.a().id(), cable.b().id()));
    }
}
