package org.ibscope.cabling.plan;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.names.NodeNameIndex;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Reads the cells that give one end of a cable. */
final class Cells {
    private static final Pattern NUMBER = Pattern.compile("(?i)(?:(?:ib[ _-]?)?port|p)? ?(\\d{1,9})(?:[.,]0+)?");
    /** NDT's "Blade 16_Port 2/20" is port 20 of a director's L16/U2. */
    private static final Pattern BLADE = Pattern.compile("(?i)blade ?(\\d{1,3})_port ?(\\d)/(\\d{1,3})");

    private static final Pattern ADAPTER = Pattern.compile("(?i)((?:mlx|hca-|ib[a-z]|hfi|qib)\\w+)(?:[/:](\\d))?");
    private static final Pattern GUID = Pattern.compile(
            "(?i)(?:0x|[SHR]-(?=.{16}$))(\\p{XDigit}{1,16})|(\\p{XDigit}{16}|(?=.*[a-f])\\p{XDigit}{15}|(?:\\p{XDigit}{4}:){3}\\p{XDigit}{4})");
    /** A spreadsheet keeps 15 digits of what looks like a number, and no leading zero. */
    private static final Pattern MANGLED = Pattern.compile(
            "(?i)\\d([.,]\\d+)?E\\+\\d+|\\d[.,]\\d+E\\d+|[1-9]\\d{14}0|\\d{13,15}|\\d{17,}|\\d{13,}[.,]0+");

    private static final Pattern DATE = Pattern.compile(
            "\\d{1,2}[-. ]+\\p{L}{3}\\.?|\\p{L}{3}-\\d{1,2}|\\d{1,2}[/.]\\d{1,2}[/.]\\d{4}|\\d{4}-\\d\\d-\\d\\d.*");

    private static final Pattern BEFORE_PORT = Pattern.compile("(?i)[-: ]+|/(?=p)");

    private Cells() {}

    /** A cell such as "leaf1-31" as its device and its port. The port is empty if the cell ends in none. */
    static List<String> deviceAndPort(String cell) {
        return BEFORE_PORT
                .matcher(cell)
                .results()
                .filter(gap -> gap.start() > 0 && isPort(cell.substring(gap.end()), ""))
                .findFirst()
                .map(gap -> List.of(cell.substring(0, gap.start()), cell.substring(gap.end())))
                .orElse(List.of(cell, ""));
    }

    /** Without blanks around it, or the apostrophe that keeps a spreadsheet from reading it as a number or a formula. */
    static String clean(String cell) {
        String text = Text.printable(cell).replace('\u00a0', ' ').strip();
        return text.startsWith("'") ? text.substring(1) : text;
    }

    static boolean isPort(String port, String name) {
        return Stream.of(NUMBER, BLADE, ADAPTER)
                        .anyMatch(form -> form.matcher(port).matches())
                || PortLabels.isLabel(port)
                || isDescription(port, name);
    }

    /** NDT gives an adapter's whole description in place of a port. */
    private static boolean isDescription(String port, String name) {
        return !name.isEmpty() && NodeNameIndex.fold(port).startsWith(NodeNameIndex.fold(name) + " ");
    }

    static PlannedCable.End end(String guidCell, String nameCell, String port, String typeCell) {
        Guid inName = guid(nameCell);
        Guid guid = guidCell.isEmpty() ? inName : guid(guidCell);
        String name = inName == null ? nameCell : "";
        if (guid == null && !guidCell.isEmpty()) {
            throw new InputException(Text.quote(guidCell) + " is not a GUID, such as 0x0002c90300a1b2c0");
        }
        if (guid == null && name.isEmpty()) {
            throw new InputException("an end has no name or GUID");
        }
        NodeType type = Arrays.stream(NodeType.values())
                .filter(each -> each.toString().equalsIgnoreCase(typeCell))
                .findAny()
                .orElse(null);
        Matcher number = NUMBER.matcher(port);
        Matcher blade = BLADE.matcher(port);
        Matcher adapter = ADAPTER.matcher(port);
        if (number.matches() || port.isEmpty()) {
            return new PlannedCable.End(
                    new PlannedDevice(guid, name, type), port.isEmpty() ? 0 : number(number.group(1)));
        }
        if (PortLabels.isLabel(port)) {
            return new PlannedCable.End(new PlannedDevice(guid, name, type), 0, port);
        }

        if (blade.matches()) {
            String chip =
                    String.format(Locale.ROOT, "%s/L%02d/U%s", name, Integer.parseInt(blade.group(1)), blade.group(2));
            return new PlannedCable.End(new PlannedDevice(guid, chip, NodeType.SWITCH), number(blade.group(3)));
        }
        if (isDescription(port, name)) {
            return new PlannedCable.End(new PlannedDevice(guid, port, NodeType.CA), 0);
        }
        if (adapter.matches()) {
            return new PlannedCable.End(
                    new PlannedDevice(guid, name.isEmpty() ? "" : name + " " + adapter.group(1), NodeType.CA),
                    adapter.group(2) == null ? 0 : number(adapter.group(2)));
        }
        if (DATE.matcher(port).matches()) {
            throw new InputException(Text.quote(port)
                    + " looks like a label such as 17/2 that a spreadsheet took for a date. Enter it again as sw17p2");
        }
        throw new InputException(Text.quote(port)
                + " is not a port: give its number, as ibnetdiscover shows it, or a label such as 17/2");
    }

    private static int number(String digits) {
        int number = Integer.parseInt(digits);
        if (number < 1 || number > 254) {
            throw new InputException("there is no port " + number + ": ports go from 1 to 254");
        }
        return number;
    }

    private static @Nullable Guid guid(String cell) {
        if (MANGLED.matcher(cell).matches()) {
            throw new InputException(
                    Text.quote(cell)
                            + " looks like a GUID that a spreadsheet took for a number, which loses digits. Enter it again with 0x in front");
        }
        Matcher form = GUID.matcher(cell);
        return form.matches()
                ? new Guid(Long.parseUnsignedLong(
                        Objects.requireNonNullElse(form.group(1), cell).replace(":", ""), 16))
                : null;
    }
}
