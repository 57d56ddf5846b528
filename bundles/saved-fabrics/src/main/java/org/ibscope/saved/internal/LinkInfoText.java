package org.ibscope.saved.internal;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.SavedLinks;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.NodeType;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** The output of iblinkinfo, with -l or without. It has no node GUIDs, so an adapter takes its lowest port GUID. */
final class LinkInfoText implements LineParser {
    private static final Pattern HEADING =
            Pattern.compile("(?i)(Switch|CA|RT|Router):?\\s+(?:0x(\\p{XDigit}{16})\\s)?(.*):");
    private static final Pattern PORT = Pattern.compile(
            "(?i)(?:0x(?<guid>\\p{XDigit}{16})\\s+(?:\"(?<name>.{0,200}?)\"\\s+)?)?(?<lid>\\d{1,5})\\s+(?<port>\\d{1,3})\\[[\\s\\d]*\\]\\s*==\\(\\s*"
                    + "(?:(?<width>\\S+)\\s+(?<speed>[^/]{1,40}?)\\s+)?(?<state>\\w+)/\\s*\\w+\\)[^=]{0,60}==>\\s*(?:0x\\p{XDigit}{16}\\s+)?(?:(?<farLid>\\d{1,5})\\s+(?<farPort>\\d{1,3}))?\\[[\\s\\d]*\\]\\s*\"(?<farName>.*)\"\\s*\\((?<remark>.*)\\)");

    private static final Pattern COULD_WIDEN = Pattern.compile("(?i)Could be (\\d+X)"),
            COULD_SPEED_UP = Pattern.compile("(?i)Could be (\\d+\\.\\d+ Gbps( \\(FDR10\\))?)");

    /** No adapter has more ports with one GUID, not even the planes of XDR. */
    private static final int MOST_PLANES = 4;

    private static final String WHOLE = "Save the whole output of iblinkinfo, with no option but -l.";

    private record Row(
            int line,
            Device device,
            Guid guid,
            int lid,
            int port,
            @Nullable LinkRate rate,
            @Nullable LinkRate supported,
            String state,
            int farLid,
            int farPort,
            String farName) {}

    /** {@code type} is null with -l, which does not tell it. */
    private static final class Device {
        final @Nullable NodeType type;
        final @Nullable Guid guid;
        final String name;
        final List<Row> rows = new ArrayList<>();

        Device(@Nullable NodeType type, @Nullable Guid guid, String name) {
            this.type = type;
            this.guid = guid;
            this.name = name;
        }

        /** Of an adapter, only the ports with a link are listed. */
        NodeType type() {
            return type != null
                    ? type
                    : rows.size() > MOST_PLANES || rows.stream().anyMatch(row -> row.state.equalsIgnoreCase("Down"))
                            ? NodeType.SWITCH
                            : NodeType.CA;
        }

        Guid nodeGuid() {
            return Collections.min(rows.stream().map(Row::guid).toList());
        }
    }

    private final Path file;
    private final List<Device> devices = new ArrayList<>();
    private int damaged;

    LinkInfoText(Path file) {
        this.file = file;
    }

    @Override
    public boolean recognizes(String line) {
        return line.contains("==(") && PORT.matcher(line).matches();
    }

    @Override
    public void take(String line, int number) {
        Matcher heading = HEADING.matcher(line), port = PORT.matcher(line);
        boolean isPort = line.contains("==(")
                || line.contains(")==>")
                || line.matches("(0x\\p{XDigit}+\\s.*)?\\d+\\s+\\d+\\[.*");
        if (damaged != 0 && (isPort || heading.matches())) {
            throw new InputException(
                    "line " + damaged + ", before this one, is not a port in the format of iblinkinfo");
        }
        if (isPort && port.matches()) {
            add(port, number);
        } else if (isPort) {
            damaged = number;
        } else if (heading.matches()) {
            devices.add(new Device(
                    switch (heading.group(1).toUpperCase(Locale.ROOT)) {
                        case "SWITCH" -> NodeType.SWITCH;
                        case "CA" -> NodeType.CA;
                        default -> NodeType.ROUTER;
                    },
                    guid(heading.group(2)),
                    heading.group(3).strip()));
        }
    }

    private static @Nullable Guid guid(@Nullable String digits) {
        return digits == null ? null : new Guid(Long.parseUnsignedLong(digits, 16));
    }

    private void add(Matcher port, int line) {
        Device last = devices.isEmpty() ? null : devices.get(devices.size() - 1);
        Guid own = guid(port.group("guid"));
        String name = port.group("name");
        int number = Numbers.parseInt("the port", port.group("port").replaceFirst("^0+(?=.)", ""), 1, 255);
        if (name != null && (last == null || !continues(last, name.strip(), requireNonNull(own), number))) {
            last = new Device(null, null, name.strip());
            devices.add(last);
        }
        Guid guid = own != null || last == null ? own : last.guid;
        if (last == null || guid == null) {
            throw new InputException("this port belongs to no node: the line that names its node is missing");
        }
        last.rows.add(new Row(
                line,
                last,
                guid,
                lid(port.group("lid")),
                number,
                rate(port.group("width"), port.group("speed")),
                supported(port),
                port.group("state"),
                port.group("farLid") == null ? 0 : lid(port.group("farLid")),
                port.group("farPort") == null ? 0 : Integer.parseInt(port.group("farPort")),
                port.group("farName").strip()));
    }

    /** Null unless iblinkinfo remarks that both ends support more. */
    private static @Nullable LinkRate supported(Matcher port) {
        Matcher width = COULD_WIDEN.matcher(port.group("remark")), speed = COULD_SPEED_UP.matcher(port.group("remark"));
        boolean wider = width.find(), faster = speed.find();
        // Ports that support 8x or 12x are cabled with 4x all the same.
        return !wider && !faster
                ? null
                : rate(
                        wider ? width.group(1).replaceFirst("^(8|12)", "4") : port.group("width"),
                        faster ? speed.group(1) : port.group("speed"));
    }

    /** An adapter's ports have GUIDs that follow each other. */
    private static boolean continues(Device device, String name, Guid guid, int number) {
        Row last = device.rows.isEmpty() ? null : device.rows.get(device.rows.size() - 1);
        return last != null
                && device.name.equals(name)
                && number > last.port
                && (guid.equals(last.guid) || guid.value() - last.guid.value() == number - last.port);
    }

    private static int lid(String digits) {
        int lid = Integer.parseInt(digits);
        if (lid > 0xffff) {
            throw new InputException(digits + " is no LID");
        }
        return lid;
    }

    private static @Nullable LinkRate rate(@Nullable String width, @Nullable String speed) {
        if (width == null || speed == null || !width.matches("(?i)\\d+X") || !speed.matches("\\d+(\\.\\d+)?\\s.*")) {
            return null;
        }
        double gbps = Double.parseDouble(speed.split("\\s", 2)[0]);
        LinkSpeed known = speed.toUpperCase(Locale.ROOT).contains("FDR10")
                ? LinkSpeed.FDR10
                : Stream.of(LinkSpeed.values())
                        .filter(each -> Math.abs(each.signalGbps() - gbps) < 0.1)
                        .findFirst()
                        .orElseThrow(() -> new InputException(Text.quote(speed) + " is not an InfiniBand speed"));
        return LinkRate.of(LinkWidth.parse("the width", width), known);
    }

    @Override
    public Snapshot end() {
        devices.removeIf(device -> device.rows.isEmpty());
        FabricBuilder fabric = new FabricBuilder();
        devices.forEach(device -> at(device.rows.get(0), () -> addNode(device, fabric)));
        // A port is found by its LID, or without a subnet manager by its name.
        Map<List<?>, List<Row>> byPlace = devices.stream()
                .flatMap(device -> device.rows.stream())
                .collect(Collectors.groupingBy(row -> List.of(row.lid, row.port, row.lid == 0 ? row.device.name : "")));
        List<PortId> unplaced = new ArrayList<>();
        SavedLinks links = new SavedLinks(new HashMap<>(), new HashMap<>());
        devices.stream()
                .flatMap(device -> device.rows.stream())
                .filter(row -> !row.state.equalsIgnoreCase("Down"))
                .forEach(row -> {
                    List<Row> far = byPlace
                            .getOrDefault(
                                    List.of(row.farLid, row.farPort, row.farLid == 0 ? row.farName : ""), List.of())
                            .stream()
                            .filter(other -> other.farPort == row.port && other.farLid == row.lid && !other.equals(row))
                            .toList();
                    if (far.size() != 1) {
                        unplaced.add(id(row));
                        return;
                    }
                    at(row, () -> fabric.connect(id(row), id(far.get(0))));
                    if (row.state.matches("(?i)(INI|ARM).*")) {
                        links.inactive().put(id(row), row.state);
                    }
                    if (row.supported != null) {
                        links.supported().put(id(row), row.supported);
                    }
                });
        if (!unplaced.isEmpty()) {
            fabric.gap(new Gap(
                    unplaced, "the link is up, but the file does not list its other end, or not clearly", WHOLE));
        }
        List<PortId> partial = devices.stream()
                .filter(device -> device.type() == NodeType.SWITCH
                        && device.rows.stream().anyMatch(row -> row.port > device.rows.size()))
                .map(device -> new PortId(device.nodeGuid(), 0))
                .toList();
        if (!partial.isEmpty()) {
            fabric.gap(new Gap(partial, "the file lists only some of this switch's ports", WHOLE));
        }
        if (damaged != 0) {
            fabric.gap(LineParser.cutShort(file, damaged));
        }
        return Snapshot.of(fabric.build()).with(SavedLinks.class, links);
    }

    private void at(Row row, Runnable step) {
        try {
            step.run();
        } catch (InputException e) {
            throw InputException.at(file, row.line, e.getMessage());
        }
    }

    private static PortId id(Row row) {
        return new PortId(row.device.nodeGuid(), row.port);
    }

    private static void addNode(Device device, FabricBuilder fabric) {
        FabricBuilder.NodeBuilder node = fabric.node(
                        device.nodeGuid(),
                        device.type(),
                        device.rows.stream().mapToInt(Row::port).max().orElseThrow())
                .description(device.name);
        for (Row row : device.rows) {
            node.endPort(row.port).guid(row.guid).lid(new Lid(row.lid), 0);
            node.port(row.port).rate(row.rate);
        }
    }
}
