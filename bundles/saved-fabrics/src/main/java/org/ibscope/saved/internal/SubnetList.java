package org.ibscope.saved.internal;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.SavedLinks;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;

/** The .lst of ibdiagnet, and OpenSM's opensm-subnet.lst: a line for each cable, or for each of its directions. Its numbers are in hex. */
final class SubnetList implements LineParser {
    private static final Pattern START = Pattern.compile("(?i)\\{\\s*(SW|CA|RT)(-SM)?\\s+Ports:");
    private static final String END =
            "\\{\\s*(SW|CA|RT)(?:-SM)?\\s+Ports:(\\p{XDigit}{1,2})\\s+SystemGUID:(\\p{XDigit}{1,16})\\s+NodeGUID:(\\p{XDigit}{1,16})\\s+PortGUID:(\\p{XDigit}{1,16})"
                    + "\\s+VenID:(\\p{XDigit}{1,8})\\s+DevID:(\\p{XDigit}{1,8})\\s+Rev:(\\p{XDigit}{1,8})\\s+(?:\\{(.{0,200}?)\\}\\s+)?LID:(\\p{XDigit}{1,4})\\s+PN:(\\p{XDigit}{1,2})\\s*\\}";
    private static final int GROUPS = 11;
    private static final Pattern LINE = Pattern.compile(
            END + "\\s*" + END + "\\s+PHY=(\\S+)\\s+LOG=(\\S+)(?:\\s+SPD=(\\S+))?(?:\\s.*)?", Pattern.CASE_INSENSITIVE);

    private final Path file;
    private final FabricBuilder fabric = new FabricBuilder();
    private final Map<Guid, FabricBuilder.NodeBuilder> nodes = new HashMap<>();
    private final Map<PortId, String> inactive = new HashMap<>();

    /** A line that could not be read. It may be the last only, which was then cut short. */
    private int damaged;

    SubnetList(Path file) {
        this.file = file;
    }

    @Override
    public boolean recognizes(String line) {
        return START.matcher(line).lookingAt();
    }

    @Override
    public void take(String line, int number) {
        if (!line.startsWith("{") && !line.contains("NodeGUID:")) {
            return;
        }
        if (damaged != 0) {
            throw new InputException("line " + damaged + ", before this one, is not a cable in the .lst format");
        }
        Matcher cable = LINE.matcher(line);
        if (!cable.matches()) {
            damaged = number;
            return;
        }
        String width = cable.group(2 * GROUPS + 1),
                state = cable.group(2 * GROUPS + 2),
                speed = cable.group(2 * GROUPS + 3);
        LinkRate rate = speed == null || (width + speed).matches("(?i).*(\\?|UNKNOWN).*")
                ? null
                : LinkRate.of(LinkWidth.parse("PHY", width), LinkSpeed.parse("SPD", speed));
        PortId a = end(cable, 0, rate), b = end(cable, GROUPS, rate);
        fabric.connect(a, b);
        if (state.matches("(?i)(INI|ARM).*")) {
            inactive.put(a, state.toUpperCase(Locale.ROOT).startsWith("ARM") ? "Armed" : "Initialize");
        }
    }

    private PortId end(Matcher cable, int offset, @Nullable LinkRate rate) {
        IntToLongFunction hex = group -> Long.parseUnsignedLong(cable.group(offset + group), 16);
        NodeType type = switch (cable.group(offset + 1).toUpperCase(Locale.ROOT)) {
            case "SW" -> NodeType.SWITCH;
            case "CA" -> NodeType.CA;
            default -> NodeType.ROUTER;
        };
        Guid guid = new Guid(hex.applyAsLong(4));
        // For a cable's second end OpenSM writes the device's id with four zeros after it.
        long device = cable.group(offset + 7).length() > 4 && (hex.applyAsLong(7) & 0xffff) == 0
                ? hex.applyAsLong(7) >> 16
                : hex.applyAsLong(7) & 0xffff;
        FabricBuilder.NodeBuilder node = nodes.computeIfAbsent(
                guid,
                unused -> fabric.node(NodeInfo.LAYOUT
                                .builder()
                                .set(NodeInfo.NODE_TYPE, type.code())
                                .set(NodeInfo.NUM_PORTS, hex.applyAsLong(2))
                                .set(NodeInfo.SYSTEM_GUID, hex.applyAsLong(3))
                                .set(NodeInfo.GUID, guid.value())
                                .set(NodeInfo.PORT_GUID, hex.applyAsLong(5))
                                .set(NodeInfo.VENDOR_ID, hex.applyAsLong(6) & NodeInfo.VENDOR_ID.max())
                                .set(NodeInfo.DEVICE_ID, device)
                                .set(NodeInfo.REVISION, hex.applyAsLong(8))
                                .build())
                        .description(Objects.toString(cable.group(offset + 9), "")));
        int number = (int) hex.applyAsLong(11);
        node.endPort(number).guid(new Guid(hex.applyAsLong(5))).lid(new Lid((int) hex.applyAsLong(10)), 0);
        node.port(number).rate(rate);
        return new PortId(guid, number);
    }

    @Override
    public Snapshot end() {
        if (nodes.isEmpty()) {
            throw InputException.at(file, Math.max(1, damaged), "no line is a cable in the .lst format");
        }
        if (damaged != 0) {
            fabric.gap(LineParser.cutShort(file, damaged));
        }
        return Snapshot.of(fabric.build()).with(SavedLinks.class, new SavedLinks(inactive, Map.of()));
    }
}
