package org.ibscope.certify.internal;

import java.util.Optional;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * One end of a cable. Each text is empty if it is not known.
 *
 * @param guid null for a planned device that is absent
 * @param port 0 if it is not known
 */
record CableEnd(
        @Nullable Guid guid,
        String description,
        String name,
        int port,
        String label,
        String rack,
        String serial,
        String part) {
    Optional<PortId> id() {
        return guid == null || port == 0 ? Optional.empty() : Optional.of(new PortId(guid, port));
    }

    @Override
    public String toString() {
        return name + (port == 0 ? "" : " port " + port) + (label.isEmpty() ? "" : " (cage " + label + ")");
    }

    Json json() {
        Json json = Json.object().put("guid", guid).put("port", port == 0 ? null : port);
        json.put("description", description).put("name", name);
        return json.put("label", orNull(label))
                .put("rack", orNull(rack))
                .put("serial", orNull(serial))
                .put("part", orNull(part));
    }

    static CableEnd read(JsonInput saved) {
        return new CableEnd(
                saved.get("guid").optional().map(guid -> guid.text(Guid::parse)).orElse(null),
                text(saved, "description"),
                text(saved, "name"),
                saved.get("port").optional().map(port -> port.number(255)).orElse(0),
                text(saved, "label"),
                text(saved, "rack"),
                text(saved, "serial"),
                text(saved, "part"));
    }

    static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }

    static String text(JsonInput saved, String member) {
        return saved.get(member)
                .optional()
                .map(JsonInput::text)
                .map(Text::printable)
                .orElse("");
    }
}
