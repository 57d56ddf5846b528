package org.ibscope.jobs.internal;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.names.Spelling;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** Tells a misspelt name from that of a host which is down, where nothing remembers the host. */
final class TypingErrors {
    private static final int FEW_LETTERS = 2;

    private TypingErrors() {}

    /**
     * @param names those that match no host
     * @param known the names of the fabric's hosts, in lower case
     * @param mayBeDown whether anything speaks for a host that is down: the other names are right, or part of the fabric is unread
     * @throws InputException if some look like typing errors
     */
    static void refuse(List<String> names, Set<String> known, boolean mayBeDown, boolean mayBeElsewhere) {
        Set<String> shapes = known.stream().map(TypingErrors::shape).collect(Collectors.toSet());
        Set<String> padded = known.stream()
                .filter(TypingErrors::isPadded)
                .map(TypingErrors::stem)
                .collect(Collectors.toSet());
        Set<String> stems = known.stream().map(TypingErrors::stem).collect(Collectors.toSet());
        List<String> wrong = names.stream()
                .filter(name -> {
                    String host = MatchedHosts.key(name);
                    if (shapes.contains(shape(host))) {
                        return false;
                    }
                    if (stems.contains(stem(host))) {
                        // n10 may follow n9, but gpu13 is not how gpu012's neighbour is named.
                        return padded.contains(stem(host)) || isPadded(host);
                    }
                    return known.isEmpty() || isNearlyOneOf(host, stems) || !(mayBeDown || host.matches(".*\\d.*"));
                })
                .toList();
        if (!wrong.isEmpty()) {
            throw new InputException((wrong.size() == 1
                            ? "no host with a link is named "
                            : wrong.size() + " names match no host with a link: ")
                    + Text.quote(HostList.compress(wrong))
                    + Spelling.nearest(wrong.get(0), known)
                            .map(near -> "; the nearest" + (wrong.size() == 1 ? "" : " to " + wrong.get(0)) + " is "
                                    + near + ". If the name is right, run ibstat on that host")
                            .orElse("; no adapter names its host, but --node-name-map can")
                    + (mayBeElsewhere ? ". " + AbsentHosts.ELSEWHERE : ""));
        }
    }

    /** @throws InputException for an adapter's name that no host has */
    static void refuseAdapters(List<String> unknown, Fabric fabric, boolean mayBeElsewhere) {
        Set<String> adapters = new TreeSet<>(HostList.ORDER);
        fabric.nodes().forEach(node -> HostName.of(node).ifPresent(name -> adapters.add(name.adapter())));
        adapters.remove("");
        String elsewhere = mayBeElsewhere ? ". " + AbsentHosts.ELSEWHERE : "";
        for (String text : unknown) {
            AskedName name = AskedName.of(text);
            if (!name.adapter().isEmpty() && adapters.stream().noneMatch(each -> name.allows(new HostName("", each)))) {
                throw new InputException(
                        "no host has an adapter " + Text.quote(name.adapter()) + ", as in " + Text.quote(text)
                                + (adapters.isEmpty() ? "" : "; there are " + HostList.compress(adapters)) + elsewhere);
            }
        }
    }

    private static boolean isNearlyOneOf(String host, Set<String> stems) {
        String stem = stem(host);
        return stems.stream()
                .anyMatch(other -> Spelling.distance(stem, other) <= Math.min(FEW_LETTERS, other.length() / 2));
    }

    /** gpu000 for gpu013. */
    private static String shape(String host) {
        return host.replaceAll("\\d", "0");
    }

    /** gpu0 for gpu013 and gpu13. */
    private static String stem(String host) {
        return host.replaceAll("\\d+", "0");
    }

    private static boolean isPadded(String host) {
        return host.matches("(.*\\D)?0\\d.*");
    }
}
