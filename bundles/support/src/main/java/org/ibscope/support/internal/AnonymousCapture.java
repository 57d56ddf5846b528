package org.ibscope.support.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.ibscope.capture.Attributes;
import org.ibscope.capture.CaptureReader;
import org.ibscope.capture.CaptureWriter;
import org.ibscope.capture.Entry;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Copies a capture with pseudonyms in its MADs and its notes. */
record AnonymousCapture(Pseudonyms pseudonyms, KnownAttributes known) {
    /** The members of notes that say nothing of a site. Text in any other is replaced, so that a new member cannot leak. */
    private static final Set<String> HARMLESS = Set.of(
            "call",
            "file",
            "recorded",
            "type",
            "model",
            "firmware",
            "hardware",
            "linkLayer",
            "group",
            "gid",
            "guid",
            "systemGuid",
            "errors",
            "transportErrors",
            "members",
            "rate",
            "time",
            "busyUntil",
            "since",
            "until",
            "thresholds",
            "checks");

    private static final Set<String> NAMES = Set.of("name", "device", "parent");

    /** Returns the attributes that were left out, which a replay then takes for unread. */
    SortedSet<String> copy(Path from, Path to) {
        SortedSet<String> unknown = new TreeSet<>();
        try (CaptureWriter writer = new CaptureWriter(to)) {
            CaptureReader.read(from, entry -> {
                if (entry instanceof Entry.Mad mad) {
                    if (!pseudonyms.hides()) {
                        writer.add(mad);
                    } else if (known.includes(mad.bytes())) {
                        writer.add(mad(mad));
                    } else {
                        unknown.add("attribute 0x%x of class 0x%02x"
                                .formatted(MadHeader.ATTRIBUTE.read(mad.bytes()), MadHeader.CLASS.read(mad.bytes())));
                    }
                } else if (entry instanceof Entry.Note note) {
                    writer.add(object(note.json()));
                }
            });
        }
        return unknown;
    }

    private Entry.Mad mad(Entry.Mad mad) {
        byte[] bytes = mad.bytes();
        names(bytes, NodeDescription.LAYOUT, NodeDescription.TEXT);
        names(bytes, NodeRecord.LAYOUT, NodeRecord.DESCRIPTION.field(NodeDescription.TEXT));
        if (!mad.isSent()) {
            known.reduce(bytes)
                    .forEach(place ->
                            replace(bytes, place.offset(), place.length(), text -> pseudonyms.serial(text.strip())));
        }
        int number = mad.port().lastIndexOf(" port ");
        String port =
                pseudonyms.name(mad.port().substring(0, number)) + mad.port().substring(number);
        return new Entry.Mad(port, mad.isSent(), mad.nanos(), mad.from(), mad.to(), mad.serviceLevel(), bytes);
    }

    private <T> void names(byte[] mad, Layout<T> layout, BytesField<T> field) {
        Attributes.offsets(mad, layout)
                .forEach(at -> replace(mad, at + field.offset() / 8, field.width() / 8, pseudonyms::name));
    }

    /** What follows the text's end goes too: it may be the rest of an earlier name. */
    private void replace(byte[] mad, int offset, int width, UnaryOperator<String> replacement) {
        int length = Math.min(width, mad.length - offset);
        if (length > 0) {
            String text =
                    Text.printable(new String(mad, offset, length, UTF_8).split("\0", -1)[0].replace('\uFFFD', ' '));
            System.arraycopy(Arrays.copyOf(replacement.apply(text).getBytes(UTF_8), length), 0, mad, offset, length);
        }
    }

    private Json object(JsonInput object) {
        Json json = Json.object();
        object.names().forEach(member -> json.put(member, value(member, object.get(member))));
        return json;
    }

    private @Nullable Object value(String member, JsonInput value) {
        Object plain = value.copy();
        if (HARMLESS.contains(member) || !pseudonyms.hides()) {
            return plain;
        }
        if (plain instanceof Json) {
            // A trial's start has each collector's own text, and only the counters' is known to be numbers.
            return member.equals("start") ? counters(value) : object(value);
        }
        if (plain instanceof List) {
            return value.items().map(item -> value(member, item)).toList();
        }
        if (!(plain instanceof String text)) {
            return plain;
        }
        return switch (member) {
            case "subnet" -> text.matches("0x\\p{XDigit}{16}(-\\d+)?") ? text : pseudonyms.name(text);
            case "serial", "user" -> pseudonyms.numbered(member, text);
            default -> NAMES.contains(member) ? pseudonyms.name(text) : pseudonyms.numbered("text", text);
        };
    }

    private static Json counters(JsonInput start) {
        Json json = Json.object();
        start.get("counters").optional().ifPresent(text -> json.put("counters", text.text()));
        return json;
    }
}
