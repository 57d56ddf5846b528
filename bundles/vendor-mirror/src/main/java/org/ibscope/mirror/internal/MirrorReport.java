package org.ibscope.mirror.internal;

import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import org.ibscope.mad.layout.Data;
import org.ibscope.mirror.LossyLink;
import org.ibscope.mirror.Plan;
import org.ibscope.mirror.Write;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;

/** What ibmirror prints. */
final class MirrorReport {
    private MirrorReport() {}

    static void state(List<Data<?>> attributes, @Nullable LossyLink link, boolean asJson, PrintWriter out) {
        if (asJson) {
            Json json = Json.report();
            attributes.forEach(data -> json.put(data.layout().name(), data.json(false)));
            json.put(
                            "lossy",
                            link == null
                                    ? null
                                    : Json.object()
                                            .put("vl", link.lane())
                                            .put("sender", json(link.sender()))
                                            .put("receiver", json(link.receiver())))
                    .print(out);
            return;
        }
        attributes.forEach(data -> out.print("# " + data.layout().name() + "\n" + data.dump(false)));
        if (link != null) {
            Stream.of(link.sender(), link.receiver())
                    .forEach(end -> out.print("# Lossy: Lid " + end.lid() + " port " + end.port() + " (VL "
                            + link.lane() + ")\n" + end.state().dump(false)));
        }
    }

    private static Json json(LossyLink.End end) {
        return Json.object()
                .put("lid", end.lid().value())
                .put("port", end.port())
                .put("fields", end.state().json(false));
    }

    static void plan(Plan plan, boolean applied, boolean asJson, PrintWriter out) {
        if (asJson) {
            Json.report()
                    .put("applied", applied)
                    .put(
                            "writes",
                            plan.writes().stream()
                                    .map(write -> Json.object()
                                            .put(
                                                    "attribute",
                                                    write.after().layout().name())
                                            .put("lid", write.lid().value())
                                            .put("modifier", write.modifier())
                                            .put("before", write.before().json(false))
                                            .put("after", write.after().json(false))))
                    .print(out);
            return;
        }
        for (Write<?> write : plan.writes()) {
            out.print((applied ? "# Set " : "# Would set ") + write + "\n"
                    + write.after().dump(false));
        }
    }
}
