package org.ibscope.mirror.internal;

import java.util.List;
import org.ibscope.mad.layout.Data;
import org.ibscope.mirror.LossyLink;
import org.ibscope.mirror.Plan;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;

/** What ibmirror --json prints. */
final class MirrorJson {
    private MirrorJson() {}

    static Json state(List<Data<?>> attributes, @Nullable LossyLink link) {
        Json json = Json.report();
        attributes.forEach(data -> json.put(data.layout().name(), data.json(false)));
        return json.put(
                "lossy",
                link == null
                        ? null
                        : Json.object()
                                .put("vl", link.lane())
                                .put("sender", json(link.sender()))
                                .put("receiver", json(link.receiver())));
    }

    private static Json json(LossyLink.End end) {
        return Json.object()
                .put("lid", end.lid().value())
                .put("port", end.port())
                .put("fields", end.state().json(false));
    }

    static Json plan(Plan plan, boolean applied) {
        return Json.report()
                .put("applied", applied)
                .put(
                        "writes",
                        plan.writes().stream()
                                .map(write -> Json.object()
                                        .put("attribute", write.after().layout().name())
                                        .put("lid", write.lid().value())
                                        .put("modifier", write.modifier())
                                        .put("before", write.before().json(false))
                                        .put("after", write.after().json(false))));
    }
}
