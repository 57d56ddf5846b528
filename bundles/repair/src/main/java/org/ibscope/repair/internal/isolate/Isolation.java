package org.ibscope.repair.internal.isolate;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.LinkRate;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * The record of a cable that is out of use. Its ports are those of the fabric with its planes merged.
 *
 * @param near the end that was disabled
 * @param far null if the link was down then
 * @param rate what it ran at; null if it was down
 * @param busyUntil until then a command is working on the port, so that its being enabled is no news; or null
 */
record Isolation(
        End near,
        @Nullable End far,
        @Nullable LinkRate rate,
        String user,
        Instant time,
        String reason,
        @Nullable Instant busyUntil) {
    /** {@code serial} is that of the cable or module in the port, or null if it could not be read. */
    record End(PortId id, String name, @Nullable String serial) {
        static End of(Port port, Snapshot readings) {
            return new End(port.id(), port.node().shortName(), serial(port.id(), readings));
        }

        static @Nullable String serial(PortId port, Snapshot readings) {
            return readings.measurements().of(CableSerial.QUANTITY).stream()
                    .filter(value ->
                            Planes.of(readings.fabric()).whole(value.port()).equals(port))
                    .map(Measurement::text)
                    .filter(text -> !text.isBlank())
                    .findFirst()
                    .orElse(null);
        }

        static End read(JsonInput saved) {
            return new End(
                    Saved.portId(saved),
                    Text.printable(saved.get("name").text()),
                    saved.get("serial").optional().map(JsonInput::text).orElse(null));
        }

        Json json() {
            return Saved.port(id).put("name", name).put("serial", serial);
        }

        /** For a node that is out of sight, which only the record can name. */
        boolean isNamed(String node, String port) {
            return port.equals(Integer.toString(id.port()))
                    && Stream.concat(
                                    Stream.of(name, id.node().toString()),
                                    HostName.parse(name).map(HostName::host).stream())
                            .anyMatch(node::equalsIgnoreCase);
        }

        @Override
        public String toString() {
            return name + " port " + id.port();
        }
    }

    /** A port's cable as it is now, with the serial numbers that its ends have told. */
    static Isolation of(Port near, Snapshot readings, String user, Instant time, String reason) {
        Port far = near.peer();
        LinkRate rate = far == null ? null : near.rate();
        return new Isolation(
                End.of(near, readings),
                far == null ? null : End.of(far, readings),
                rate == null || rate.dataBytesPerSecond().isEmpty() ? null : rate,
                user,
                time,
                reason,
                null);
    }

    static Isolation read(JsonInput saved) {
        return new Isolation(
                End.read(saved.get("disabled")),
                saved.get("farEnd").optional().map(End::read).orElse(null),
                saved.get("rate")
                        .optional()
                        .map(rate -> rate.text(LinkRate::parse))
                        .orElse(null),
                saved.get("user").text(),
                time(saved.get("time")),
                saved.get("reason").text(),
                saved.get("busyUntil").optional().map(Isolation::time).orElse(null));
    }

    static Instant time(JsonInput saved) {
        try {
            return Instant.parse(saved.text());
        } catch (DateTimeParseException e) {
            throw saved.problem("expected a time such as 2026-12-26T03:10:00Z");
        }
    }

    Json json() {
        return Json.object()
                .put("disabled", near.json())
                .put("farEnd", far == null ? null : far.json())
                .put("rate", rate)
                .put("user", user)
                .put("time", time)
                .put("reason", reason)
                .put("busyUntil", busyUntil);
    }

    Stream<End> ends() {
        return Stream.concat(Stream.of(near), Stream.ofNullable(far));
    }

    /** The port that was disabled, with its planes merged. Null if a fabric does not have it. */
    @Nullable
    Port nearIn(Fabric fabric) {
        return Planes.of(fabric).merged().port(near.id);
    }

    boolean isAt(PortId port) {
        return ends().anyMatch(end -> end.id.equals(port));
    }

    /** The same while a command works on it for at most this long. With null, the same at rest. */
    Isolation busyFor(@Nullable Duration limit) {
        return new Isolation(
                near,
                far,
                rate,
                user,
                time,
                reason,
                limit == null ? null : Instant.now().plus(limit));
    }

    Isolation withFarEnd(@Nullable End end, @Nullable LinkRate oldRate) {
        return new Isolation(near, end, oldRate, user, time, reason, busyUntil);
    }

    boolean isBusy(Instant now) {
        return busyUntil != null && now.isBefore(busyUntil);
    }

    /** "isolated 2 h ago by anna: flapping". */
    String account(Instant now) {
        long minutes = Math.max(0, Duration.between(time, now).toMinutes());
        return "isolated "
                + (minutes < 120
                        ? minutes + " min"
                        : minutes < 48 * 60 ? minutes / 60 + " h" : minutes / (24 * 60) + " days")
                + " ago by " + user + ": " + reason;
    }

    String serials() {
        return ends().flatMap(end -> Stream.ofNullable(end.serial)).distinct().collect(Collectors.joining(", "));
    }

    /** Empty unless an end told its serial number both times. A cable that was only turned round is the same. */
    Optional<Boolean> wasReplacedBy(Isolation later) {
        List<End> comparable = later.ends()
                .filter(now ->
                        now.serial != null && ends().anyMatch(old -> old.serial != null && old.id.equals(now.id)))
                .toList();
        return comparable.isEmpty()
                ? Optional.empty()
                : Optional.of(comparable.stream()
                        .anyMatch(now -> ends().noneMatch(old -> Objects.equals(old.serial, now.serial))));
    }

    @Nullable
    FarEnd farEnd() {
        return far == null ? null : new FarEnd(far.name, far.id.node(), far.id.port());
    }

    /** Good news is a warning too, so that whoever was told of an isolation is told of its end. */
    Event event(String type, String what) {
        return new Event(
                        Instant.now(),
                        type,
                        this + " " + what,
                        ends().map(end -> new Event.Place(end.id, end.name)).toList())
                .alerting(type.endsWith("-failed") ? Severity.ERROR : Severity.WARNING);
    }

    @Override
    public String toString() {
        return near + (far == null ? "" : " <-> " + far);
    }
}
