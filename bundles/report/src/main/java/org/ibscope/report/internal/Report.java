package org.ibscope.report.internal;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.util.Json;
import org.ibscope.util.TimeRange;

/**
 * A report on all subnets.
 *
 * @param missing by subnet, why it has no part
 */
record Report(TimeRange range, List<SubnetReport> subnets, Map<String, String> missing) {
    /** Whether something was recorded of each subnet. */
    boolean isComplete() {
        return missing.isEmpty()
                && subnets.stream()
                        .noneMatch(subnet -> subnet.timeline().recorded.isEmpty());
    }

    Json json() {
        return Json.report()
                .put("since", range.since())
                .put("until", range.until())
                .put("subnets", subnets.stream().map(SubnetReport::summary))
                .put(
                        "missingSubnets",
                        missing.entrySet().stream()
                                .map(each ->
                                        Json.object().put("name", each.getKey()).put("reason", each.getValue())))
                .put("outages", joined(own -> own.outages().stream().map(each -> each.json(own.timeline()))))
                .put(
                        "worstCables",
                        joined(own -> own.worstCables().stream().map(each -> each.json(own.timeline(), own.serials()))))
                .put(
                        "worseningCables",
                        joined(own ->
                                own.signals().worsening.stream().map(each -> each.json(own.timeline(), own.serials()))))
                .put("repairs", joined(own -> own.repairs().stream().map(each -> each.json(own.timeline()))))
                .put("tiers", joined(own -> own.tiers().stream().map(each -> each.json(own.timeline().nodes))));
    }

    private Stream<Json> joined(Function<SubnetReport, Stream<Json>> list) {
        return subnets.stream().flatMap(subnet -> list.apply(subnet).map(each -> each.put("subnet", subnet.name())));
    }
}
