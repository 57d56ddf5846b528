package org.ibscope.fabric.file;

import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.fabric.Fabric;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Reads a record for each node: ibnetdiscover's plain, -g and -f output, and ibsim's short form. */
final class RecordReader {
    private static final String HEX = "(?:0x)?(\\p{XDigit}{1,16})";
    private static final String EXTERNAL_PORT = "(?:\\[ext \\d+\\])? *";
    private static final String PORT_GUID = "(?:\\(" + HEX + "\\))? *";
    /** ibdiagnet writes a port's front-panel label before its GUID. What could be either is taken for the GUID. */
    private static final String LABEL = "(?:\\([\\w/.: -]{0,12}\\) *)??";

    private static final Pattern SETTING_START =
            Pattern.compile("(?i)(?:vendid|devid|sysimgguid|(?:switch|ca|hca|rt|router)guid) *=");
    private static final Pattern SETTING = Pattern.compile("(?i)(\\w+) *= *" + HEX + " *" + PORT_GUID + "(?:#.*)?");
    private static final Pattern HEADER_START = Pattern.compile("(?i)(?:Switch|Hca|Ca|Rt) *\\d+ *\"");
    private static final Pattern HEADER = Pattern.compile("(?i)(Switch|Hca|Ca|Rt) *(\\d+) *\"([^\"]+)\" *(?:#(.*))?");
    private static final Pattern PORT_START = Pattern.compile("\\[\\d+\\] *[(\"\\[]");
    private static final Pattern PORT = Pattern.compile("(?i)\\[(\\d+)\\] *" + EXTERNAL_PORT + LABEL + PORT_GUID
            + "\"([^\"]+)\" *\\[(\\d+)\\] *" + EXTERNAL_PORT + LABEL + PORT_GUID + "((?:[a-z]=\\w+ *){0,8})(?:#(.*))?");

    // A description may hold quotes and anything else, so it runs from the first quote to the last.
    private static final Pattern HEADER_COMMENT =
            Pattern.compile("(?i)[^\"]*\"(.*)\" *(?:(enhanced|base) +port +0 +lid +(\\d+) +lmc +(\\d+))?[^\"]*");
    private static final Pattern PORT_COMMENT = Pattern.compile(
            "(?i) *(?:lid +(\\d+) +lmc +(\\d+))? *(?:\"(.*)\")? *(?:lid +(\\d+))? *(\\d+[xX][\\w?]*|\\?\\?[\\w?]*)?[^\"]*");
    private static final Pattern GENERATED_ID = Pattern.compile("(?i)([SHR])-(\\p{XDigit}{16})");

    private final Draft draft;
    /** The lines such as vendid= since the last header. They belong to the next. */
    private final Map<String, Matcher> settings = new HashMap<>();

    private Draft.@Nullable Entry current;
    private boolean ratesSeen;

    private RecordReader(Draft draft) {
        this.draft = draft;
    }

    static boolean recognizes(Line line) {
        return HEADER_START.matcher(line.text()).lookingAt()
                || SETTING_START.matcher(line.text()).lookingAt();
    }

    static Fabric read(Path file, List<Line> lines) {
        RecordReader reader = new RecordReader(new Draft(file));
        reader.draft.readAll(lines, reader::read);
        if (!reader.settings.isEmpty()) {
            reader.draft.cutAt(lines.get(lines.size() - 1));
        }
        return reader.draft.build();
    }

    /** Any other line is a prompt, a banner, a warning or a heading of -g. Whatever one of those hid shows as a gap. */
    private void read(Line line) {
        String text = line.text();
        if (PORT_START.matcher(text).lookingAt()) {
            port(line, match(PORT, text, "a port line such as [1] \"NODE\"[2]"));
        } else if (SETTING_START.matcher(text).lookingAt()) {
            Matcher setting = match(SETTING, text, "a name, = and a hex number");
            String name = setting.group(1).toLowerCase(Locale.ROOT);
            settings.put(name.matches("vendid|devid|sysimgguid") ? name : "guid", setting);
        } else if (HEADER_START.matcher(text).lookingAt()) {
            header(line, match(HEADER, text, "a node line such as Switch 36 \"NODE\""));
        } else if (text.matches("(?i)include +\\S+")) {
            throw new InputException("include is not supported: join the files into one");
        } else if (line.unfinished() && text.matches("(?i)v(e(n(d(id?)?)?)?)?")) {
            draft.cutAt(line);
        }
    }

    private static Matcher match(Pattern pattern, String text, String expected) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.matches()) {
            throw new InputException("expected " + expected + ", found " + Text.quote(text));
        }
        return matcher;
    }

    private void header(Line line, Matcher header) {
        Draft.Entry node = mention(header.group(3));
        if (node.line != 0) {
            throw new InputException(Text.quote(node.id) + " is described again, after line " + node.line
                    + ": does the file hold two dumps?");
        }
        node.portCount = Draft.decimal("port count", header.group(2), 1, 255);
        node.type = Draft.type(header.group(1));
        draft.describe(node, line);
        current = node;
        applySettings(node);
        Matcher comment = HEADER_COMMENT.matcher(Objects.toString(header.group(4), ""));
        if (comment.matches()) {
            node.description = comment.group(1);
            if (comment.group(2) != null && node.type == NodeType.SWITCH) {
                node.enhancedPort0 = comment.group(2).equalsIgnoreCase("enhanced");
                node.port(0).lid = Draft.lid(comment.group(3));
                node.port(0).lmc = Draft.decimal("LMC", comment.group(4), 0, 7);
            }
        }
    }

    private void applySettings(Draft.Entry node) {
        settings.forEach((name, setting) -> {
            long value = Draft.hex(setting.group(2)).value();
            if (name.equals("guid")) {
                // ibdiagnet 2.6 writes the system GUID here. The node's own is then in its id.
                Matcher system = settings.get("sysimgguid");
                if (node.guid == null
                        || system == null
                        || Draft.hex(system.group(2)).value() != value) {
                    node.guid = new Guid(value);
                }
                if (setting.group(3) != null && node.type == NodeType.SWITCH) {
                    node.port(0).guid = Draft.hex(setting.group(3));
                }
                return;
            }
            Field<NodeInfo> field = name.equals("vendid")
                    ? NodeInfo.VENDOR_ID
                    : name.equals("devid") ? NodeInfo.DEVICE_ID : NodeInfo.SYSTEM_GUID;
            if (Long.compareUnsigned(value, field.max()) > 0) {
                throw new InputException("this node's " + name + " is more than " + field.width() + " bits");
            }
            node.info.set(field, value);
        });
        settings.clear();
    }

    /** Finds a node by its id, which in ibnetdiscover's output tells its type and GUID, and in ibsim's form is its name. */
    private Draft.Entry mention(String id) {
        Draft.Entry node = draft.node(id);
        if (node.line == 0 && node.description.isEmpty()) {
            Matcher generated = GENERATED_ID.matcher(id);
            if (generated.matches()) {
                node.guid = Draft.hex(generated.group(2));
                node.type = Draft.type(id);
            }
            node.description = id;
        }
        return node;
    }

    private void port(Line line, Matcher port) {
        if (current == null || !settings.isEmpty()) {
            throw new InputException("a port line with no Switch, Ca or Rt line before it");
        }
        Matcher comment = match(
                PORT_COMMENT, Objects.toString(port.group(7), "").replaceFirst("^[^\"]*\"[^\"]*$", ""), "a comment");
        String rateText = comment.group(5);
        LinkRate rate = rateText != null ? Draft.rate(rateText) : optionRate(port.group(6));
        Draft.End near = current.port(Draft.decimal("port", port.group(1), 1, current.portCount));
        Draft.End far = mention(port.group(3)).port(Draft.decimal("port", port.group(4), 1, 255));
        draft.cable(near, far, line);
        if (line.unfinished() && ratesSeen && rateText == null) {
            draft.cutAt(line);
        }
        ratesSeen |= rateText != null;
        near.rate = rate;
        if (port.group(2) != null) {
            near.guid = Draft.hex(port.group(2));
        }
        if (comment.group(1) != null) {
            near.lid = Draft.lid(comment.group(1));
            near.lmc = Draft.decimal("LMC", comment.group(2), 0, 7);
        }
        if (far.line == 0) {
            hearsay(far, port.group(5), comment);
        }
    }

    /** Keeps what a line says of the far end, in case the file ends before that end's own record. */
    private static void hearsay(Draft.End far, @Nullable String guid, Matcher comment) {
        if (guid != null) {
            far.guid = Draft.hex(guid);
        }
        if (far.node.line == 0 && comment.group(3) != null) {
            far.node.description = comment.group(3);
        }
        if (far.node.line == 0 && comment.group(4) != null) {
            (far.node.type == NodeType.SWITCH ? far.node.port(0) : far).lid = Draft.lid(comment.group(4));
        }
    }

    /** ibsim's w=, s= and e= are masks of enabled widths, speeds and extended speeds, with 4xSDR by default. */
    private static @Nullable LinkRate optionRate(String options) {
        if (options.isEmpty()) {
            return null;
        }
        Set<LinkWidth> widths = Set.of(LinkWidth.X4);
        Set<LinkSpeed> speeds = EnumSet.of(LinkSpeed.SDR);
        for (String option : options.toLowerCase(Locale.ROOT).split(" +")) {
            long mask = Numbers.parse(option.substring(0, 2), option.substring(2), 0, 31);
            switch (option.charAt(0)) {
                case 'w' -> widths = mask == 0 ? widths : LinkWidth.in(mask);
                case 's' -> speeds.addAll(LinkSpeed.in(LinkSpeed.Group.BASE, mask));
                case 'e' -> speeds.addAll(LinkSpeed.in(LinkSpeed.Group.EXTENDED, mask));
                default -> {}
            }
        }
        return LinkRate.of(Collections.max(widths), Collections.max(speeds));
    }
}
