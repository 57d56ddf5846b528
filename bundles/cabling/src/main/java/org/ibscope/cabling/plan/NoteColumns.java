package org.ibscope.cabling.plan;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ibscope.fabric.site.PlanNotes;
import org.jspecify.annotations.Nullable;

/** The columns of a table that tell where to find a cable: each end's rack, and the cable's ID. -1 stands for none. */
record NoteColumns(int rackA, int rackB, int cableId) {
    private static final Pattern RACK = Pattern.compile("rack|cabinet"),
            CABLE_ID = Pattern.compile("cable(id|label|no|num|number|name)?");

    static NoteColumns of(List<String> header, Columns columns) {
        List<String> headings = header.stream().map(Columns::folded).toList();
        List<Integer> racks = IntStream.range(0, headings.size())
                .filter(i -> RACK.matcher(headings.get(i)).find() && side(headings.get(i)) != null)
                .boxed()
                .toList();
        int cableId = IntStream.range(0, headings.size())
                .filter(i -> CABLE_ID.matcher(headings.get(i)).matches())
                .findFirst()
                .orElse(-1);
        if (racks.isEmpty()) {
            return new NoteColumns(-1, -1, cableId);
        }
        int first = Collections.min(columns.a().values()),
                second = Collections.min(columns.b().values());
        // A heading may say which end it is about. Otherwise the racks stand in the order of the ends, and a single one
        // is for both.
        Function<Integer, Optional<Integer>> named = end -> racks.stream()
                .filter(i -> !"".equals(side(headings.get(i)))
                        && end < headings.size()
                        && Objects.equals(side(headings.get(i)), Columns.end(headings.get(end))))
                .findFirst();
        if (named.apply(first).isPresent() || named.apply(second).isPresent()) {
            return new NoteColumns(
                    named.apply(first).orElse(-1), named.apply(second).orElse(-1), cableId);
        }
        int left = racks.get(0), right = racks.get(Math.min(1, racks.size() - 1));
        return first < second ? new NoteColumns(left, right, cableId) : new NoteColumns(right, left, cableId);
    }

    private static @Nullable String side(String heading) {
        return Columns.end(RACK.matcher(heading).replaceAll("device"));
    }

    PlannedCable note(PlannedCable cable, List<String> cells) {
        String id = cell(cells, cableId);
        return new PlannedCable(
                cable.a().with(new PlanNotes.Note(cell(cells, rackA), id)),
                cable.b().with(new PlanNotes.Note(cell(cells, rackB), id)),
                cable.source(),
                cable.rate());
    }

    private static String cell(List<String> cells, int index) {
        return index >= 0 && index < cells.size() ? cells.get(index) : "";
    }
}
