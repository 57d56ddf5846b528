package org.ibscope.fabric.check;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.PortId;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a check found.
 *
 * @param wording what is wrong, and where
 * @param advice what to do about it
 * @param ports for a cable, both ends; for a whole node, its port 0
 * @param subject tells it from the check's other findings at the same port, such as "fan 2"; or empty
 * @param expected for those of the ports whose cable is missing or misplaced, where it should lead
 * @param explains the ids of other checks whose findings at these ports follow from this one
 * @param actions what a technician is to do. A finding without any has no row in a work order
 * @param mayBeIntended whether the site may have done this on purpose
 */
public record Finding(
        Severity severity,
        Wording wording,
        String advice,
        List<PortId> ports,
        String subject,
        Map<PortId, FarEnd> expected,
        Set<String> explains,
        List<Action> actions,
        boolean mayBeIntended) {
    /**
     * One thing to do. A work order puts those that change the cabling in an order in which they can be done.
     *
     * @param port where to do it. With null it is done at each cable or node of the finding, whose name replaces {} in the sentence
     * @param targets the ports or the device that its kind is about
     */
    public record Action(@Nullable PortId port, String sentence, Kind kind, List<PlannedPort> targets) {
        public enum Kind {
            /** Each plug stays in its port. */
            REPAIR,
            MOVE,
            PLUG_IN,
            UNPLUG,
            POWER_ON
        }

        public Action {
            targets = List.copyOf(targets);
        }

        public Action(@Nullable PortId port, String sentence) {
            this(port, sentence, Kind.REPAIR, List.of());
        }

        /** Moves one plug. It has no sentence, since the work order may make it part of a swap. */
        public static Action move(PortId from, PlannedPort to) {
            return new Action(from, "", Kind.MOVE, List.of(to));
        }

        /** Puts a missing cable in. {@code ends} has one if the other is not known, and {} in the sentence names the cable. */
        public static Action plugIn(List<PlannedPort> ends, String sentence) {
            return new Action(null, sentence, Kind.PLUG_IN, ends);
        }

        /** Takes out each cable of the finding. */
        public static Action unplug(String sentence) {
            return new Action(null, sentence, Kind.UNPLUG, List.of());
        }

        /** Brings an absent device back. It comes before its cables are plugged in. */
        public static Action powerOn(PlannedPort device, String sentence) {
            return new Action(null, sentence, Kind.POWER_ON, List.of(device));
        }
    }

    public Finding {
        actions = List.copyOf(actions);
        Stream.of(severity, wording, advice, subject).forEach(Objects::requireNonNull);
        ports = List.copyOf(ports);
        expected = Map.copyOf(expected);
        explains = Set.copyOf(explains);
    }

    public Finding(Severity severity, String message, String advice, List<PortId> ports) {
        this(severity, new Wording("", message), advice, ports);
    }

    public Finding(Severity severity, Wording wording, String advice, List<PortId> ports) {
        this(severity, wording, advice, ports, "", Map.of(), Set.of(), List.of(), false);
    }

    public String message() {
        return wording.toString();
    }

    /** The advice for one who reads the report, and so can accept the finding. */
    public String adviceInReport() {
        return mayBeIntended ? advice + " If this is on purpose, --accept hides it." : advice;
    }

    public Finding perhapsIntended(boolean may) {
        return new Finding(severity, wording, advice, ports, subject, expected, explains, actions, may);
    }

    /** The same with one more sentence in its message, unless it has one from this source. */
    public Finding withEvidence(String source, String sentence) {
        Map<String, String> evidence = new LinkedHashMap<>(wording.evidence());
        if (!sentence.isEmpty()) {
            evidence.putIfAbsent(source, sentence);
        }
        Wording more = new Wording(wording.place(), wording.problem(), evidence);
        return new Finding(severity, more, advice, ports, subject, expected, explains, actions, mayBeIntended);
    }

    /** The same, but no milder than this. */
    public Finding atLeast(Severity least) {
        Severity worse = Collections.max(List.of(severity, least));
        return new Finding(worse, wording, advice, ports, subject, expected, explains, actions, mayBeIntended);
    }

    /** The same about a part of a port or node. In serve, findings with different subjects open and close apart. */
    public Finding about(String part) {
        return new Finding(severity, wording, advice, ports, part, expected, explains, actions, mayBeIntended);
    }

    /** The same as the cause of what these checks find at its ports. A report then has this finding in place of theirs. */
    public Finding explaining(Set<String> checks) {
        Set<String> all = explains.isEmpty()
                ? checks
                : Stream.concat(explains.stream(), checks.stream()).collect(Collectors.toSet());
        return new Finding(severity, wording, advice, ports, subject, expected, all, actions, mayBeIntended);
    }

    /** The same with the far ends of those of its ports that the map has. */
    public Finding expecting(Map<PortId, FarEnd> farEnds) {
        Map<PortId, FarEnd> own = ports.stream()
                .distinct()
                .filter(farEnds::containsKey)
                .collect(Collectors.toMap(port -> port, farEnds::get));
        return new Finding(severity, wording, advice, ports, subject, own, explains, actions, mayBeIntended);
    }

    /** The same with one action for each of its cables or nodes, such as "Replace {}." There {} becomes "the cable between A and B", or the node's name. */
    public Finding withAction(String sentence) {
        return withActions(List.of(new Action(null, sentence)));
    }

    public Finding withActions(List<Action> toDo) {
        return new Finding(severity, wording, advice, ports, subject, expected, explains, toDo, mayBeIntended);
    }

    /** As JSON output gives it, under the id of the check that made it. */
    public Json json(String check, Fabric fabric) {
        return json(check, PortLabels.of(fabric));
    }

    /** The same with the labels that devices have given. */
    public Json json(String check, PortLabels labels) {
        return Json.object()
                .put("check", check)
                .put("severity", severity)
                .put("subject", subject.isEmpty() ? null : subject)
                .put("message", message())
                .put("advice", adviceInReport())
                .put("ports", ports.stream().map(port -> {
                    FarEnd far = expected.get(port);
                    Json json = labels.json(port);
                    formerName(port).ifPresent(name -> labels.nameIfAbsent(json, port, name));
                    return far == null ? json : json.put("expected", far.json());
                }));
    }

    /** The name that a port's node had, as the port at the other end remembers it. */
    public Optional<String> formerName(PortId port) {
        return Optional.ofNullable(expected.get(port))
                .filter(far -> far.node() != null)
                .map(far -> expected.get(new PortId(Objects.requireNonNull(far.node()), far.port())))
                .map(FarEnd::description);
    }

    /** A finding about a cable. Its message begins with the names of both ends. */
    public static Finding on(Link cable, Severity severity, String problem, String advice) {
        return new Finding(
                severity,
                new Wording(cable, problem),
                advice,
                List.of(cable.a().id(), cable.b().id()));
    }
}
