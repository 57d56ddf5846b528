package org.ibscope.reach.internal.pair;

import java.io.PrintWriter;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.ibscope.reach.internal.pair.Step.State;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.ibscope.util.TextTable;
import org.jspecify.annotations.Nullable;

/** The answer of reach, as text and as JSON. It has a verdict for each rail, or only one. */
record ReachReport(String a, String b, List<Verdict> verdicts) {
    State rdma() {
        return Verdict.worst(verdicts.stream().map(Verdict::rdma));
    }

    State ipoib() {
        return Verdict.worst(verdicts.stream().map(Verdict::ipoib));
    }

    /** Every step of the worst pair, and a line for each of the others. */
    void print(PrintWriter out) {
        Verdict worst =
                Collections.max(verdicts, Comparator.comparing(Verdict::rdma).thenComparing(Verdict::ipoib));
        out.println(Text.printable(headline(worst)));
        out.println();
        if (verdicts.size() > 1) {
            TextTable rails = new TextTable(column -> false);
            verdicts.forEach(each -> rails.add(List.of(
                    Text.printable(each.a()),
                    Text.printable(each.b()),
                    each.obstacle()
                            .map(step -> word(step.state()) + ": " + step.topic().label)
                            .orElse("ok"))));
            rails.print(out);
            out.println();
            out.println(Text.printable(worst.a() + " and " + worst.b() + ":"));
        }
        TextTable steps = new TextTable(column -> false);
        worst.steps()
                .forEach(step ->
                        steps.add(List.of(word(step.state()), step.topic().label, Text.printable(step.message()))));
        steps.print(out);
        worst.obstacle().ifPresent(step -> out.print("\n" + step.advice() + "\n"));
    }

    private String headline(Verdict worst) {
        String who = verdicts.size() == 1 ? worst.a() + " and " + worst.b() : a + " and " + b;
        String proviso = rdma() == State.ASSUMED ? " The routes were not checked." : "";
        return switch (rdma()) {
            case FAILED -> who + " cannot talk" + share(Verdict::rdma) + ".";
            case UNKNOWN ->
                "It is not known whether " + who + " can talk"
                        + (ipoib() == State.FAILED ? " by RDMA. IPoIB cannot work." : ".");
            case OK, ASSUMED ->
                who + " can talk by RDMA"
                        + switch (ipoib()) {
                            case FAILED -> ", but not by IPoIB" + share(Verdict::ipoib) + ".";
                            case UNKNOWN -> ". Whether IPoIB works is not known.";
                            case OK, ASSUMED -> " and by IPoIB.";
                        }
                        + proviso;
        };
    }

    private String share(Function<Verdict, State> state) {
        return verdicts.size() == 1
                ? ""
                : " on "
                        + verdicts.stream()
                                .map(state)
                                .filter(State.FAILED::equals)
                                .count() + " of " + verdicts.size() + " rails";
    }

    private static String word(State state) {
        return state == State.FAILED ? state.name() : state.name().toLowerCase(Locale.ROOT);
    }

    Json json() {
        return Json.report()
                .put("complete", verdicts.stream().noneMatch(each -> each.ipoib() == State.UNKNOWN))
                .put("reachable", works(rdma()))
                .put("ipoib", verdicts.stream().anyMatch(Verdict::sharePartition) ? works(ipoib()) : null)
                .put(
                        "reasons",
                        verdicts.stream()
                                .flatMap(each -> each.obstacle().stream())
                                .distinct()
                                .map(ReachReport::json))
                .put(
                        "pairs",
                        verdicts.stream()
                                .map(each -> Json.object()
                                        .put("a", each.a())
                                        .put("b", each.b())
                                        .put("steps", each.steps().stream().map(ReachReport::json))));
    }

    private static @Nullable Boolean works(State state) {
        return state == State.UNKNOWN ? null : Boolean.valueOf(state != State.FAILED);
    }

    private static Json json(Step step) {
        return Json.object()
                .put("step", step.topic().name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .put("status", step.state().name().toLowerCase(Locale.ROOT))
                .put("message", step.message())
                .put("advice", step.advice().isEmpty() ? null : step.advice());
    }
}
