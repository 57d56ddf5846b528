package org.ibscope.replay.internal;

import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.transport.DriverFacts;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.PcieState;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** What a driver tells of its host, as a capture's notes hold it. */
final class HostJson {
    private HostJson() {}

    static Json of(LocalDevice device) {
        return Json.object()
                .put("device", device.name())
                .put("type", device.type().name())
                .put("model", device.model())
                .put("firmware", device.firmware())
                .put("hardware", device.hardware())
                .put("guid", device.guid())
                .put("systemGuid", device.systemGuid())
                .put("ports", device.ports().stream().map(HostJson::of).toList());
    }

    static LocalDevice device(JsonInput saved) {
        return new LocalDevice(
                text(saved.get("device")),
                saved.get("type").text(NodeType::valueOf),
                text(saved.get("model")),
                text(saved.get("firmware")),
                text(saved.get("hardware")),
                saved.get("guid").text(Guid::parse),
                saved.get("systemGuid").text(Guid::parse),
                saved.get("ports").items().map(HostJson::port).toList());
    }

    static Json of(LocalPort port) {
        LinkRate rate = port.rate();
        return Json.object()
                .put("device", port.device())
                .put("port", port.number())
                .put("linkLayer", port.linkLayer())
                .put("state", port.state())
                .put("physicalState", port.physicalState())
                .put("gbps", port.gbps())
                .put("fdr10", port.fdr10())
                .put("lid", port.lid().value())
                .put("lmc", port.lmc())
                .put("smLid", port.smLid().value())
                .put("smServiceLevel", port.smServiceLevel())
                .put("capabilityMask", Integer.toUnsignedLong(port.capabilityMask()))
                .put("gid", port.gid())
                .put("pKeys", port.pKeys())
                .put(
                        "rate",
                        rate == null
                                ? null
                                : Json.object()
                                        .put("width", rate.widthCode())
                                        .put("group", rate.speedGroup().name())
                                        .put("speed", rate.speedCode()));
    }

    static LocalPort port(JsonInput saved) {
        return new LocalPort(
                text(saved.get("device")),
                saved.get("port").number(255),
                text(saved.get("linkLayer")),
                number(saved, "state"),
                number(saved, "physicalState"),
                number(saved, "gbps"),
                saved.get("fdr10").flag(),
                new Lid(saved.get("lid").number(0xffff)),
                saved.get("lmc").number(7),
                new Lid(saved.get("smLid").number(0xffff)),
                saved.get("smServiceLevel").number(15),
                (int) saved.get("capabilityMask").number(0xffffffffL),
                saved.get("gid").text(Gid::parse),
                saved.get("pKeys").items().map(key -> key.number(0xffff)).toList(),
                optional(
                        saved.get("rate"),
                        rate -> new LinkRate(
                                number(rate, "width"),
                                rate.get("group").text(LinkSpeed.Group::valueOf),
                                number(rate, "speed"))));
    }

    static Json of(DriverFacts facts) {
        PcieState pcie = facts.pcie();
        return Json.object()
                .put("errors", of(facts.errors()))
                .put("transportErrors", of(facts.transportErrors()))
                .put("virtual", facts.isVirtual())
                .put("parent", facts.parent())
                .put(
                        "pcie",
                        pcie == null
                                ? null
                                : Json.object()
                                        .put("now", of(pcie.now()))
                                        .put("adapter", of(pcie.adapter()))
                                        .put("slot", of(pcie.slot())));
    }

    static DriverFacts facts(JsonInput saved) {
        return new DriverFacts(
                counts(saved.get("errors"), Counter::parse),
                counts(saved.get("transportErrors"), Text::printable),
                saved.get("virtual").flag(),
                optional(saved.get("parent"), HostJson::text),
                optional(
                        saved.get("pcie"),
                        pcie -> new PcieState(
                                rate(pcie.get("now")), rate(pcie.get("adapter")), rate(pcie.get("slot")))));
    }

    private static Json of(PcieState.Rate rate) {
        return Json.object().put("generation", rate.generation()).put("lanes", rate.lanes());
    }

    private static PcieState.Rate rate(JsonInput saved) {
        return new PcieState.Rate(number(saved, "generation"), number(saved, "lanes"));
    }

    private static Json of(Map<?, Long> counts) {
        Json json = Json.object();
        counts.forEach((name, count) -> json.put(name.toString(), Long.toUnsignedString(count)));
        return json;
    }

    private static <K> Map<K, Long> counts(JsonInput saved, Function<String, K> key) {
        return saved.names().stream()
                .collect(Collectors.toMap(key, name -> saved.get(name).text(Long::parseUnsignedLong), (a, b) -> a));
    }

    private static int number(JsonInput saved, String name) {
        return saved.get(name).number(Integer.MAX_VALUE);
    }

    static String text(JsonInput saved) {
        return Text.printable(saved.text());
    }

    private static <T> @Nullable T optional(JsonInput saved, Function<JsonInput, T> reader) {
        return saved.optional().map(reader).orElse(null);
    }
}
