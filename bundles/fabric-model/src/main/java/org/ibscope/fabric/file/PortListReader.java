package org.ibscope.fabric.file;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.fabric.Fabric;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** Reads the output of ibnetdiscover -p: a line for each port, with no node GUIDs and no device ids. */
final class PortListReader {
    private static final String END = "(SW|CA|RT) +(\\d+) +(\\d+) +0x(\\p{XDigit}{16})";
    private static final Pattern START = Pattern.compile("(?i)(?:SW|CA|RT) +\\d+ +\\d+ +0x");
    private static final Pattern PORT =
            Pattern.compile("(?i)" + END + " +(\\S+ +\\S+) +(?:- +" + END + " +\\( *'(.*' +- +'.*)' *\\)|'(.*)')");
    private static final Pattern BETWEEN_NAMES = Pattern.compile("(?=(' +- +'))");

    private final Draft draft;
    /** Both names of every cable line, to settle where they part when a name itself holds the separator. */
    private final Set<String> namePairs = new HashSet<>();

    private PortListReader(Draft draft) {
        this.draft = draft;
    }

    static boolean recognizes(Line line) {
        return START.matcher(line.text()).lookingAt();
    }

    static Fabric read(Path file, List<Line> lines) {
        PortListReader reader = new PortListReader(new Draft(file));
        for (Line line : lines) {
            Matcher port = PORT.matcher(line.text());
            if (port.matches() && port.group(10) != null) {
                reader.namePairs.add(port.group(10));
            }
        }
        reader.draft.readAll(lines, reader::read);
        return reader.draft.build();
    }

    private void read(Line line) {
        if (!recognizes(line)) {
            if (line.unfinished() && line.text().matches("(?i)[SCR]|(SW|CA|RT)[ \\d]*")) {
                draft.cutAt(line);
            }
            return;
        }
        Matcher port = PORT.matcher(line.text());
        if (!port.matches()) {
            throw new InputException("expected a port as ibnetdiscover -p prints it, found " + Text.quote(line.text()));
        }
        List<String> names = port.group(10) == null ? List.of(port.group(11)) : part(port.group(10));
        Draft.End near = end(port, 1, names.get(0));
        if (near.node.line == 0) {
            draft.describe(near.node, line);
        }
        if (names.size() > 1) {
            near.rate = Draft.rate(port.group(5));
            draft.cable(near, end(port, 6, names.get(1)), line);
        }
    }

    /** The cable's other line has the same two names the other way round. */
    private List<String> part(String both) {
        List<String> names = List.of();
        for (Matcher between = BETWEEN_NAMES.matcher(both); between.find(); ) {
            names = List.of(both.substring(0, between.start(1)), both.substring(between.end(1)));
            if (namePairs.contains(names.get(1) + between.group(1) + names.get(0))) {
                break;
            }
        }
        return names;
    }

    private Draft.End end(Matcher port, int group, String description) {
        NodeType type = Draft.type(port.group(group));
        int number = Draft.decimal("port", port.group(group + 2), 1, 255);
        Guid guid = Draft.hex(port.group(group + 3));
        // The ports of one adapter share its description, and their GUIDs count up with their numbers.
        Draft.Entry node = draft.node(
                type == NodeType.SWITCH ? guid.toString() : description + " " + new Guid(guid.value() - number));
        node.type = type;
        node.description = description;
        if (node.guid == null || guid.compareTo(node.guid) < 0) {
            node.guid = guid;
        }
        Draft.End addressed = node.port(type == NodeType.SWITCH ? 0 : number);
        addressed.guid = guid;
        addressed.lid = Draft.lid(port.group(group + 1));
        return node.port(number);
    }
}
