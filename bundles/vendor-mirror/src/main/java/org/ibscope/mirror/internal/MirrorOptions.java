package org.ibscope.mirror.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Lid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Member;
import org.ibscope.mirror.Mirror;
import org.ibscope.mirror.MirrorFilter;
import org.ibscope.mirror.MirrorPorts;
import org.ibscope.mirror.Sink;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that describe a mirror. */
final class MirrorOptions {
    @Option(
            names = {"-p", "--dport"},
            paramLabel = "PORT",
            description = "Send the copies out of this port of the switch.")
    private @Nullable String port;

    @Option(
            names = {"-L", "--dlid"},
            paramLabel = "LID",
            description = "Send the copies to this LID, or to the node of this name.")
    private @Nullable String lid;

    @Option(
            names = {"-l", "--sl"},
            paramLabel = "SL",
            description = "With -L, the copies' service level; 0 by default.")
    private @Nullable String level;

    @Option(
            names = {"-S", "--size"},
            paramLabel = "BYTES",
            description = "With -L, cut each copy to this size.")
    private @Nullable String size;

    @Option(
            names = {"-R", "--rxports"},
            paramLabel = "PORTS",
            description = "Copy what these ports receive, such as 1,2,5-8.")
    private List<String> receive = new ArrayList<>();

    @Option(
            names = {"-T", "--txports"},
            paramLabel = "PORTS",
            description = "Copy what these ports send.")
    private List<String> transmit = new ArrayList<>();

    @Option(
            names = "--filter",
            paramLabel = "FIELD=VALUE",
            description =
                    "Set a field of the filter, as -Q --json names it, and copy only the received packets that match. It may be repeated.")
    private List<String> filter = new ArrayList<>();

    @Option(names = "--invert-filter", description = "Copy the received packets that do not match.")
    private boolean invert;

    boolean choosesTraffic() {
        return !receive.isEmpty() || !transmit.isEmpty() || !filter.isEmpty() || invert;
    }

    /** Refuses what is wrong whatever the fabric holds. */
    void validate(Invocation call, boolean setsNone, Supplier<RuntimeException> noDestination) {
        if (port != null && lid != null) {
            throw new InputException("give -p or -L, not both");
        }
        if (lid == null && (level != null || size != null)) {
            call.warn("-l and -S have no effect without -L");
        }
        Optional<Sink> destination = destination(name -> Lid.NONE);
        if (!setsNone) {
            mirror(destination.orElseThrow(noDestination));
        }
    }

    Optional<Sink> destination(Function<String, Lid> lidOfName) {
        if (lid != null) {
            return Optional.of(new Sink.Remote(
                    Lid.isName(lid) ? lidOfName.apply(lid) : new Lid(Numbers.parseInt("-L", lid, 1, Lid.MAX_UNICAST)),
                    level == null ? 0 : Numbers.parseInt("-l", level, 0, 15),
                    size == null ? Sink.MAX_SIZE : Numbers.parseInt("-S", size, 1, Sink.MAX_SIZE)));
        }
        return Optional.ofNullable(port).map(text -> new Sink.Local(port("-p", text)));
    }

    Mirror mirror(Sink destination) {
        if (receive.isEmpty() && transmit.isEmpty()) {
            throw new InputException("there is nothing to copy: give -R or -T");
        }
        if (filter.isEmpty() ? invert : receive.isEmpty()) {
            throw new InputException(
                    invert && filter.isEmpty()
                            ? "--invert-filter needs --filter"
                            : "--filter applies only to the ports of -R");
        }
        return new Mirror(
                destination, ports("-R", receive), ports("-T", transmit), filter.isEmpty() ? null : filter(), invert);
    }

    private Data<MirrorFilter> filter() {
        Data.Builder<MirrorFilter> fields = MirrorFilter.LAYOUT.builder();
        for (String text : filter) {
            String[] parts = text.split("=", 2);
            if (parts.length != 2
                    || !(MirrorFilter.LAYOUT.member(parts[0]).orElse(null) instanceof Field<MirrorFilter> field)) {
                throw new InputException("--filter " + Text.quote(text) + ": expected FIELD=VALUE, with one of "
                        + MirrorFilter.LAYOUT.members().stream()
                                .map(Member::name)
                                .collect(Collectors.joining(", ")));
            }
            fields.set(field, Numbers.parse(field.name(), parts[1], 0, field.max()));
        }
        return fields.build();
    }

    private static Set<Integer> ports(String option, List<String> lists) {
        Set<Integer> ports = new HashSet<>();
        for (String item : lists.stream()
                .flatMap(list -> Arrays.stream(list.split(",", -1)))
                .toList()) {
            String[] ends = item.split("-", 2);
            int first = port(option, ends[0]);
            IntStream.rangeClosed(
                            first,
                            Numbers.parseInt(option + " port", ends[ends.length - 1], first, MirrorPorts.MAX_PORT))
                    .forEach(ports::add);
        }
        return ports;
    }

    private static int port(String option, String text) {
        return Numbers.parseInt(option + " port", text, 1, MirrorPorts.MAX_PORT);
    }
}
