package org.ibscope.kubernetes.internal;

import static org.ibscope.kubernetes.internal.Kubeconfig.items;
import static org.ibscope.kubernetes.internal.Kubeconfig.text;

import java.util.List;
import org.ibscope.drain.Drainer.State;
import org.ibscope.util.JsonInput;

/** What matters to us of a Node. */
record ClusterNode(String name, String version, boolean hasCondition, boolean isCordoned, boolean isOurCordon) {
    static final String CONDITION = "InfiniBandFabricFault";

    /** The API server notes who set each field. Unlike an annotation, that note goes when someone uncordons and cordons again. */
    static final String MANAGER = "ibscope";

    static ClusterNode of(JsonInput node) {
        JsonInput metadata = node.get("metadata");
        boolean isCordoned = node.get("spec")
                .optional()
                .flatMap(spec -> spec.get("unschedulable").optional())
                .map(JsonInput::flag)
                .orElse(false);
        List<String> cordoners = items(metadata, "managedFields")
                .filter(entry -> entry.get("fieldsV1")
                        .optional()
                        .flatMap(fields -> fields.get("f:spec").optional())
                        .flatMap(spec -> spec.get("f:unschedulable").optional())
                        .isPresent())
                .map(entry -> text(entry, "manager"))
                .toList();
        return new ClusterNode(
                metadata.get("name").text(),
                metadata.get("resourceVersion").text(),
                node.get("status").optional().stream()
                        .flatMap(status -> items(status, "conditions"))
                        .anyMatch(each -> text(each, "type").equals(CONDITION)
                                && text(each, "status").equals("True")),
                isCordoned,
                isCordoned && cordoners.equals(List.of(MANAGER)));
    }

    /** The condition stays ours under another's cordon: a controller that cordons for it waits for us to clear it. */
    State state() {
        return hasCondition || isOurCordon ? State.OURS : isCordoned ? State.OTHERS : State.IN_SERVICE;
    }
}
