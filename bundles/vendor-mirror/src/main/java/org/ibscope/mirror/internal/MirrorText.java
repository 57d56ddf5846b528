package org.ibscope.mirror.internal;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.mad.Lid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mirror.Lossy;
import org.ibscope.mirror.LossyLink;
import org.ibscope.mirror.MirrorPorts;
import org.ibscope.mirror.MirrorRoute;
import org.ibscope.mirror.Sink;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** What ibmirror prints: the original's text, and a sentence for people. */
final class MirrorText {
    private MirrorText() {}

    /** {@code operation} is Set, Read or Clear. */
    static String of(
            String operation, Firmware firmware, List<Data<?>> attributes, @Nullable LossyLink link, int serviceLevel) {
        StringBuilder text = new StringBuilder(String.format(
                Locale.ROOT,
                "FW version %08d\n\n%s Mirror Configuration\n",
                firmware.major() * 100_000 + firmware.minor() * 1000 + firmware.patch(),
                operation));
        find(attributes, MirrorRoute.LAYOUT)
                .ifPresent(route -> text.append("Port Mirror Route\n").append(route.dump(false)));
        find(attributes, MirrorPorts.LAYOUT)
                .ifPresent(ports -> text.append("Port Mirror Ports\n").append(ports.dump(false)));
        if (link != null) {
            text.append(String.format(
                    Locale.ROOT,
                    "%s Lossy Configuration\nlocal lid %s / port %d\npeer  lid %s / port %d\nmirror_sl %d, mirror_vl %d\n",
                    operation,
                    link.sender().lid(),
                    link.sender().port(),
                    link.receiver().lid(),
                    link.receiver().port(),
                    serviceLevel,
                    link.lane()));
            if (operation.equals("Read")) {
                text.append(masks("local", link.sender())).append(masks("peer ", link.receiver()));
            }
        }
        return text.toString();
    }

    private static String masks(String side, LossyLink.End end) {
        return String.format(
                Locale.ROOT,
                "%s port lid %s port %d ignore_buffer 0x%04x, ignore_credit 0x%04x\n",
                side,
                end.lid(),
                end.port(),
                end.state().get(Lossy.IGNORE_BUFFER),
                end.state().get(Lossy.IGNORE_CREDIT));
    }

    /** What is mirrored, and where to. */
    static String sentence(Lid theSwitch, Optional<Sink> destination, List<Data<?>> attributes) {
        Data<MirrorPorts> ports = find(attributes, MirrorPorts.LAYOUT)
                .orElse(MirrorPorts.LAYOUT.builder().build());
        List<Integer> receiving = ports(port -> ports.get(MirrorPorts.receive(port)) != MirrorPorts.NEVER);
        List<Integer> sending = ports(port -> ports.get(MirrorPorts.transmit(port)) > MirrorPorts.AS_ON_RECEIVE);
        if (destination.isEmpty() || (receiving.isEmpty() && sending.isEmpty())) {
            return "LID " + theSwitch + " mirrors nothing";
        }
        boolean isFiltered =
                receiving.stream().anyMatch(port -> ports.get(MirrorPorts.receive(port)) != MirrorPorts.ALWAYS);
        return "LID " + theSwitch + " copies "
                + Stream.of(clause(receiving, "receive"), clause(sending, "send"))
                        .flatMap(Optional::stream)
                        .collect(Collectors.joining(", and "))
                + (destination.get() instanceof Sink.Remote remote
                        ? " to LID " + remote.lid() + " on SL " + remote.serviceLevel()
                        : " to its port " + ((Sink.Local) destination.get()).number())
                + (isFiltered ? ". A filter chooses among the received packets; -Q --json shows it" : "");
    }

    private static List<Integer> ports(IntPredicate chosen) {
        return IntStream.rangeClosed(1, MirrorPorts.MAX_PORT)
                .filter(chosen)
                .boxed()
                .toList();
    }

    private static Optional<String> clause(List<Integer> ports, String verb) {
        return ports.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        ports.size() == 1
                                ? "what port " + ports.get(0) + " " + verb + "s"
                                : "what ports " + Text.all(ports) + " " + verb);
    }

    private static <T> Optional<Data<T>> find(List<Data<?>> attributes, Layout<T> layout) {
        return attributes.stream()
                .filter(data -> data.layout().equals(layout))
                .findAny()
                .map(data -> layout.decode(data.bytes(), 0));
    }
}
