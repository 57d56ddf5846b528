package org.ibscope.cabling.plan;

import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.names.NodeNameIndex;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Which columns of a table tell of each end of a cable. */
record Columns(Map<Role, Integer> a, Map<Role, Integer> b) {
    enum Role {
        NAME,
        GUID,
        PORT,
        TYPE,
        ADAPTER,
        /** A device and its port in one cell. */
        BOTH
    }

    /** Words of a heading that do not say which end it is about. */
    private static final Pattern FILLER = Pattern.compile(
            "^fields|guid|port|type|device|dev|node|name|description|desc|system|number|num|no$|id$|side");

    private static final Pattern KIND = Pattern.compile("switch|sw|host|server|hca|adapter|interface|nic|leaf|spine");
    private static final Pattern FIRST = Pattern.compile("a|1|aend|enda|start|src|source|from|local|left");
    private static final Pattern SECOND =
            Pattern.compile("b|z|2|[bz]end|end[bz]?|dst|dest|destination|target|to|remote|peer|neighbou?r|right");

    /** Empty unless the row is a header that names two ends. */
    static Optional<Columns> named(List<String> header) {
        Map<String, Map<Role, Integer>> ends = new LinkedHashMap<>();
        String latest = "";
        List<String> headings = header.stream().map(Columns::folded).toList();
        // In "Port, Host, Port, Switch" each port goes with what follows it.
        boolean backwards = headings.stream()
                .filter(heading -> end(heading) != null)
                .limit(1)
                .anyMatch(heading -> role(heading) == Role.PORT && "".equals(end(heading)));
        Set<String> seen = new HashSet<>();
        for (int step = 0; step < headings.size(); step++) {
            int i = backwards ? headings.size() - 1 - step : step;
            String heading = headings.get(i);
            Role role = role(heading);
            String end = end(heading);
            if (end == null || (end.isEmpty() && role == Role.TYPE)) {
                continue;
            }
            if (end.isEmpty()) {
                // A bare heading goes on with the end before it, as in "Switch, Port, Host, Port".
                Map<Role, Integer> before = ends.getOrDefault(latest, Map.of());
                end = before.containsKey(role) || (role != Role.PORT && before.containsKey(Role.PORT))
                        ? "#" + i
                        : latest;
            } else if (role == Role.NAME && !seen.add(heading)) {
                end = "#" + i;
            }
            ends.computeIfAbsent(end, unused -> new EnumMap<>(Role.class)).putIfAbsent(role, i);
            latest = end;
        }
        List<Map<Role, Integer>> found = ends.values().stream()
                .filter(end ->
                        end.containsKey(Role.NAME) || end.containsKey(Role.GUID) || end.containsKey(Role.ADAPTER))
                .toList();
        if (ends.values().stream().anyMatch(end -> end.keySet().equals(Set.of(Role.PORT)))) {
            // A port that belongs to no device is not guessed at.
            return Optional.empty();
        }
        if (found.size() > 2) {
            found = found.stream().filter(end -> end.containsKey(Role.PORT)).toList();
        }
        return found.size() == 2 && found.stream().anyMatch(end -> end.containsKey(Role.PORT))
                ? Optional.of(new Columns(found.get(0), found.get(1)))
                : Optional.empty();
    }

    /** Empty unless the row is a header with one column for each end, such as "Local, Remote". */
    static Optional<Columns> joined(List<String> header) {
        List<@Nullable String> ends =
                header.stream().<@Nullable String>map(text -> end(folded(text))).toList();
        List<Integer> found = IntStream.range(0, ends.size())
                .filter(i -> !Objects.toString(ends.get(i), "").isEmpty())
                .boxed()
                .toList();
        return found.size() == 2
                        && !Objects.equals(ends.get(found.get(0)), ends.get(found.get(1)))
                        && header.stream()
                                .noneMatch(text -> NodeNameIndex.fold(text).equals("port"))
                ? Optional.of(new Columns(Map.of(Role.BOTH, found.get(0)), Map.of(Role.BOTH, found.get(1))))
                : Optional.empty();
    }

    static String folded(String heading) {
        return NodeNameIndex.fold(heading).replaceAll("[^a-z0-9]", "");
    }

    private static Role role(String heading) {
        if (heading.contains("guid")) {
            return Role.GUID;
        }
        if (heading.endsWith("type")) {
            return Role.TYPE;
        }
        if (heading.contains("port")) {
            return Role.PORT;
        }
        return heading.matches(".*(hca|adapter|interface|nic)") ? Role.ADAPTER : Role.NAME;
    }

    /** The end that a heading is about: empty if it does not say, and null if it is about something else. */
    static @Nullable String end(String heading) {
        String rest = FILLER.matcher(heading).replaceAll("");
        String side = KIND.matcher(rest).replaceAll("");
        if (FIRST.matcher(side).matches()) {
            return "a";
        }
        if (SECOND.matcher(side).matches()) {
            return "b";
        }
        if (!side.isEmpty() || heading.matches("|id|no|num|number|description")) {
            return null;
        }
        return rest.matches(".*(host|server|hca|adapter|nic).*")
                ? "host"
                : rest.replaceAll("switch|sw|interface", rest.matches("switch|sw") ? "switch" : "");
    }

    /** Empty unless the row is device, port, device, port, after any empty cells. */
    static Optional<Columns> plain(List<String> cells) {
        int at = (int) cells.stream().takeWhile(String::isEmpty).count();
        return cells.size() >= at + 4
                        && Cells.isPort(cells.get(at + 1), cells.get(at))
                        && Cells.isPort(cells.get(at + 3), cells.get(at + 2))
                ? Optional.of(new Columns(
                        Map.of(Role.NAME, at, Role.PORT, at + 1), Map.of(Role.NAME, at + 2, Role.PORT, at + 3)))
                : Optional.empty();
    }

    boolean lacksPorts(List<String> cells) {
        return Stream.of(a, b).noneMatch(end -> cell(cells, end, Role.PORT).matches("(?i)(?!port).*\\d.*|port +\\d.*"));
    }

    /** Devices have digits in their names, and headings seldom do. */
    boolean mayNameTwoDevices(List<String> cells) {
        return Stream.of(a, b).allMatch(end -> cell(cells, end, Role.NAME).matches(".*\\d.*"));
    }

    /** Whether a header has its headings for both ends a second time. */
    boolean areRepeatedIn(List<String> header) {
        List<String> own = header.subList(Math.min(header.size(), first()), Math.min(header.size(), width()));
        return own.stream().filter(heading -> !heading.isEmpty()).count() > 1
                && Collections.lastIndexOfSubList(header, own) >= width();
    }

    private int first() {
        return Math.min(Collections.min(a.values()), Collections.min(b.values()));
    }

    private int width() {
        return 1 + Math.max(Collections.max(a.values()), Collections.max(b.values()));
    }

    /** Whether a row reads as a cable. */
    boolean fit(List<String> cells) {
        try {
            if (whyNoCable(cells).isPresent()) {
                return false;
            }
            cable(cells, "");
            return true;
        } catch (InputException e) {
            return false;
        }
    }

    /** Why a row tells of no cable, as for a spare port or a heading between rows. Empty if it does. */
    Optional<String> whyNoCable(List<String> cells) {
        if (cells.size() < width()) {
            throw new InputException("it has " + Text.count(cells.size(), "column") + ", and a cable needs " + width());
        }
        if (Stream.of(a, b)
                .anyMatch(end -> end.values().stream().map(cells::get).allMatch(String::isEmpty))) {
            return Optional.of("no cable, since an end is empty");
        }
        return Stream.of(a, b)
                        .anyMatch(end -> (cell(cells, end, Role.NAME) + cell(cells, end, Role.BOTH))
                                .contains("Aggregation Node"))
                ? Optional.of("no cable, since an aggregation node is inside its switch")
                : Optional.empty();
    }

    PlannedCable cable(List<String> cells, String source) {
        PlannedCable cable = new PlannedCable(end(cells, a), end(cells, b), source, null);
        if (cable.a().isOpen() && cable.b().isOpen()) {
            throw new InputException("neither end has a port number");
        }
        return cable;
    }

    private static PlannedCable.End end(List<String> cells, Map<Role, Integer> end) {
        if (end.containsKey(Role.BOTH)) {
            List<String> parts = Cells.deviceAndPort(cell(cells, end, Role.BOTH));
            return Cells.end("", parts.get(0), parts.get(1), "");
        }
        String adapter = cell(cells, end, Role.ADAPTER);
        boolean isPort = !end.containsKey(Role.PORT) && end.containsKey(Role.NAME);
        return Cells.end(
                cell(cells, end, Role.GUID),
                (cell(cells, end, Role.NAME) + (isPort ? "" : " " + adapter)).strip(),
                isPort ? adapter : cell(cells, end, Role.PORT),
                cell(cells, end, Role.TYPE));
    }

    private static String cell(List<String> cells, Map<Role, Integer> end, Role role) {
        Integer index = end.get(role);
        return index == null || index >= cells.size() ? "" : cells.get(index);
    }
}
