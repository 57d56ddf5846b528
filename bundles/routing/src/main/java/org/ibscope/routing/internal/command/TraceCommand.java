package org.ibscope.routing.internal.command;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.names.PortIndex;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("ibtracert")
@Command(description = "Show the path from one port to another.")
public final class TraceCommand extends DiagCommand {
    private static final Pattern HEADING =
            Pattern.compile("(?i)(src|source|from|dst|dest|destination|to|[sd]?lid|guid)([_-]?(lid|guid))?");

    @Option(
            names = {"-f", "--force"},
            description = "Follow the tables even if the destination does not answer.")
    private boolean force;

    @Option(
            names = {"-n", "--no_info"},
            description = "Show only GUIDs and ports.")
    private boolean brief;

    @Option(
            names = {"-m", "--mlid"},
            paramLabel = "MLID",
            description = "Follow this multicast group's tree.")
    private @Nullable String mlid;

    @Option(names = "--node-name-map", paramLabel = "FILE", description = "Take the names of nodes from this file.")
    private @Nullable String nameMap;

    @Option(
            names = "--ports-file",
            paramLabel = "FILE",
            description = "Trace each pair in this file, one on each line.")
    private @Nullable String portsFile;

    @Parameters(
            arity = "0..2",
            paramLabel = "PORT",
            description = "The source and the destination: LIDs, names such as gpu014:mlx5_5, port GUIDs or GIDs.")
    private List<String> ends = new ArrayList<>();

    private final List<Json> traces = new ArrayList<>();

    @Activate
    public TraceCommand(@Reference MadService mad) {
        super(mad, "DK");
    }

    @Override
    public int run(Invocation call) {
        if (portsFile == null && ends.size() < 2) {
            throw usage("Give a source and a destination");
        }
        List<List<String>> pairs = portsFile == null ? List.of(ends) : pairs(call.path(portsFile));
        NodeNames names = names(call, nameMap);
        try (MadSession session = open(call)) {
            Tracer tracer = new Tracer(session, names, force);
            Map<String, Lid> found = new HashMap<>();
            // All first, so that a wrong name stops it before it prints.
            pairs.forEach(pair -> pair.forEach(name -> found.computeIfAbsent(
                    name, text -> requireNonNull(address(session, text).lid()))));
            for (List<String> pair : pairs) {
                List<Lid> lids = pair.stream()
                        .map(text -> requireNonNull(found.get(text)))
                        .toList();
                trace(tracer, tracer.locate(lids.get(0)), tracer.target(lids.get(1)), call);
            }
        }
        if (json()) {
            Json.report().put("traces", traces).print(call.out());
        } else if (portsFile != null) {
            call.out().print(pairs.size() + " lid/guid pairs processed from " + portsFile + "\n");
        }
        return CLEAN;
    }

    private static List<List<String>> pairs(Path file) {
        List<List<String>> pairs = new ArrayList<>();
        UserFiles.eachLine(file, line -> {
            List<String> words = Pattern.compile("[\\s,;]+")
                    .splitAsStream(PortIndex.joinAdapters(line))
                    .limit(2)
                    .toList();
            if (words.size() < 2) {
                throw new InputException("expected a source and a destination, found " + Text.quote(line));
            }

            words.stream()
                    .filter(word -> !Lid.isName(word)
                            || (pairs.isEmpty() && HEADING.matcher(word).matches()))
                    .forEach(Guid::parse);
            pairs.add(words);
        });
        return pairs;
    }

    private void trace(Tracer tracer, Tracer.Stop start, Tracer.Target target, Invocation call) {
        Consumer<String> out = json() ? line -> {} : line -> call.out().print(line + "\n");
        List<Tracer.Stop> stops = new ArrayList<>();
        if (mlid == null) {
            out.accept(end("From", start, brief));
            Tracer.Stop last = tracer.unicast(start, target, stop -> {
                stops.add(stop);
                out.accept(hop(stop));
            });
            out.accept(end("To", last, brief));
        } else {
            stops.addAll(tracer.multicast(
                    start,
                    Numbers.parseInt("MLID", mlid, MftRecord.FIRST_MLID, 0xfffe),
                    target,
                    stop -> out.accept(end("ERR: circle discovered at", stop, false)),
                    call::warn));
            out.accept(multicastEnd("From", start));
            stops.forEach(stop -> out.accept(multicastHop(stop)));
            out.accept(multicastEnd("To", stops.get(stops.size() - 1)));
        }
        traces.add(Json.object()
                .put("from", start.at().json())
                .put(
                        "hops",
                        stops.stream()
                                .map(stop -> stop.at()
                                        .json()
                                        .put("outPort", stop.out())
                                        .put("inPort", stop.in()))));
    }

    private static String end(String label, Tracer.Stop stop, boolean brief) {
        int port = stop.at().isSwitch() ? 0 : stop.in();
        return brief
                ? label + " {" + stop.at().guid() + "}[" + port + "]"
                : label + " " + stop.at().type() + " {" + stop.at().guid() + "} portnum " + port
                        + lidsAndName(stop.at());
    }

    private String hop(Tracer.Stop stop) {
        String port = "{" + stop.at().portGuid() + "}[" + stop.in() + "]";
        return "[" + stop.out() + "] -> "
                + (brief ? port : stop.at().type() + " port " + port + lidsAndName(stop.at()));
    }

    private static String multicastEnd(String label, Tracer.Stop stop) {
        return label + " " + stop.at().type() + " 0x"
                + Long.toHexString(stop.at().guid().value()) + " port " + stop.in() + lidsAndName(stop.at());
    }

    private String multicastHop(Tracer.Stop stop) {
        LidEndpoint at = stop.at();
        return "[" + stop.out() + "] -> " + at.type()
                + (brief
                        ? " {" + at.guid() + "}[" + stop.in() + "]"
                        : " 0x" + Long.toHexString(at.guid().value()) + "[" + stop.in() + "] lid " + at.baseLid()
                                + " \"" + at.name() + "\"");
    }

    private static String lidsAndName(LidEndpoint at) {
        return " lid " + at.baseLid() + "-" + at.lastLid() + " \"" + at.name() + "\"";
    }
}
