package org.ibscope.sa.internal.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Member;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.sa.SubnetAdmin;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("saquery")
@Command(
        description = {
            "Query the subnet administrator.",
            "Queries, by their short or long names; NR by default. A LID may be a node's description.",
            "  CPI    ClassPortInfo",
            "  NR     NodeRecord [LID]",
            "  PIR    PortInfoRecord [LID/PORT/OPTIONS]",
            "  SL2VL  SL2VLTableRecord [LID/IN/OUT]",
            "  PKTR   PKeyTableRecord [LID/PORT/BLOCK]",
            "  VLAR   VLArbitrationTableRecord [LID/PORT/BLOCK]",
            "  IIR    InformInfoRecord [GID]",
            "  LR     LinkRecord [LID/PORT] [LID/PORT]",
            "  SR     ServiceRecord",
            "  PR     PathRecord",
            "  MCMR   MCMemberRecord",
            "  LFTR   LFTRecord [LID/BLOCK]",
            "  MFTR   MFTRecord [LID/POSITION/BLOCK]",
            "  GIR    GUIDInfoRecord [LID/BLOCK]",
            "  SWIR   SwitchInfoRecord [LID]",
            "  SMIR   SMInfoRecord [LID]"
        })
public final class SaQueryCommand extends DiagCommand {
    /** The original exits with an errno. */
    private static final int EIO = 5, EINVAL = 22, ENONET = 64, ETIMEDOUT = 110;

    private static final Map<Character, Table<?>> TABLE_FLAGS =
            Map.of('p', Table.PATHS, 'x', Table.LINKS, 'S', Table.SERVICES, 'I', Table.SUBSCRIPTIONS);
    private static final List<String> FLAGS = List.of(
            "p The PathRecords.",
            "x The LinkRecords.",
            "S The ServiceRecords.",
            "I The InformInfoRecords.",
            "c The SA's ClassPortInfo.",
            "N The NodeRecords, or those of a name.",
            "L The LIDs of a name.",
            "l The first LID of a name.",
            "G The port GUIDs of a name.",
            "O The name of a LID.",
            "U The name of a port GUID.",
            "D The LID and name of each adapter port.",
            "s The ports that have a subnet manager, or have it disabled.",
            "g The multicast groups.",
            "m The multicast members, or those of an MLID.");

    private final SubnetAdmin sa;
    private final MatchOptions matchOptions = new MatchOptions();
    private CommandSpec commandSpec = CommandSpec.create();
    /** A bad -C or -P is no invalid query. */
    private boolean opening;

    @Option(names = "--src-to-dst", paramLabel = "FROM:TO", description = "The paths between two LIDs or names.")
    private @Nullable String betweenLids;

    @Option(names = "--sgid-to-dgid", paramLabel = "FROM-TO", description = "The paths between two GIDs.")
    private @Nullable String betweenGids;

    @Option(
            names = "--smkey",
            paramLabel = "KEY",
            description = "The SM_Key, for the trusted view. Give - to be asked for it.")
    private @Nullable String smKey;

    @Option(names = "--node-name-map", paramLabel = "FILE", description = "Take the names of nodes from this file.")
    private @Nullable String nameMap;

    @Option(
            names = "--where",
            paramLabel = "FIELD=VALUE",
            description = "Only records with this value; --json shows the fields. It may be repeated.")
    private List<String> conditions = new ArrayList<>();

    @Parameters(paramLabel = "WORD", description = "The query, then its operands.")
    private List<String> words = new ArrayList<>();

    @Activate
    public SaQueryCommand(@Reference MadService mad, @Reference SubnetAdmin sa) {
        super(mad, "DGLsy");
        this.sa = sa;
    }

    @Override
    public void declare(CommandSpec spec) {
        commandSpec = spec;
        for (String flag : FLAGS) {
            char letter = flag.charAt(0);
            spec.addOption(OptionSpec.builder("-" + letter, letter == 'D' ? "--list" : "--" + letter)
                    .type(boolean.class)
                    .userObject(letter)
                    .description(flag.substring(2))
                    .build());
        }
        matchOptions.declare(spec);
        super.declare(spec);
    }

    @Override
    public int run(Invocation call) {
        matchOptions.validate(this::usage);
        Function<MadSession, SaQueries.Result> work =
                plan(call, new SaQueries(sa, names(call, nameMap), showKeys(), conditions, this::lidOf));
        Long key = smKey == null ? null : key(call, "SM_Key", smKey);
        SaQueries.Result result;
        opening = true;
        try (MadSession session = open(call, options -> key == null ? options : options.withSmKey(key))) {
            opening = false;
            result = work.apply(session);
        }
        if (json()) {
            Json.report()
                    .put("query", result.layout().name())
                    .put("records", result.records().stream().map(record -> record.json(showKeys())))
                    .print(call.out());
        } else {
            result.text().forEach(call.out()::print);
        }
        return CLEAN;
    }

    /** A flag that asks for a special view wins over one that names a table, and among each kind the last wins. */
    private Function<MadSession, SaQueries.Result> plan(Invocation call, SaQueries inquiry) {
        List<Character> flags = commandSpec.commandLine().getParseResult().matchedOptions().stream()
                .map(option -> option.longestName().contains("-to-") ? (Object) 'p' : option.userObject())
                .filter(Character.class::isInstance)
                .map(Character.class::cast)
                .toList();
        String operand = words.isEmpty() ? null : words.get(0);
        char view = flags.stream()
                .filter(flag -> !TABLE_FLAGS.containsKey(flag))
                .reduce(' ', (earlier, later) -> later == 'N' && "LlGOUD".indexOf(earlier) >= 0 ? earlier : later);
        if (operand == null && "LlGOU".indexOf(view) >= 0) {
            throw usage("-" + view + " needs a " + (view == 'O' ? "LID" : view == 'U' ? "GUID" : "name"));
        }
        return switch (view) {
            case 'c' -> inquiry.classPortInfo();
            case 's' -> inquiry.managers();
            case 'g' -> inquiry.groups();
            case 'm' -> inquiry.members(operand);
            case ' ' -> query(call, inquiry, flags.isEmpty() ? null : TABLE_FLAGS.get(flags.get(flags.size() - 1)));
            default -> inquiry.nodes(view, operand);
        };
    }

    private Function<MadSession, SaQueries.Result> query(
            Invocation call, SaQueries inquiry, @Nullable Table<?> flagged) {
        String first = flagged != null || words.isEmpty() ? "" : words.get(0);
        if (first.equalsIgnoreCase("CPI") || first.equalsIgnoreCase("ClassPortInfo")) {
            return inquiry.classPortInfo();
        }
        Optional<Table<?>> named = Table.named(first);
        Table<?> table = Optional.<Table<?>>ofNullable(flagged).or(() -> named).orElse(Table.NODES);
        return query(call, inquiry, table, words.subList(named.isPresent() ? 1 : 0, words.size()));
    }

    private <T> Function<MadSession, SaQueries.Result> query(
            Invocation call, SaQueries inquiry, Table<T> table, List<String> operands) {
        Filter<T> filter = inquiry.filter(table.layout());
        for (int i = 0; i < operands.size(); i++) {
            if (i < table.operands().size()) {
                filter.operand(operands.get(i), table.operands().get(i));
            } else {
                call.warn("ignoring " + Text.quote(operands.get(i)) + ": " + table.layout() + " takes no such operand");
            }
        }
        Function<String, Member<T>> field = name -> table.layout().member(name).orElseThrow();
        boolean paths = table.equals(Table.PATHS);
        if (paths && (betweenLids != null || betweenGids != null)) {
            filter.set(field.apply(PathRecord.NUM_PATHS.name()), Long.toString(PathRecord.NUM_PATHS.max()));
        }
        matchOptions.apply(table.layout(), filter, (name, text) -> key(call, name, text));
        if (paths && betweenLids != null) {
            String[] ends = pair("--src-to-dst", betweenLids, ":");
            filter.lid((Field<T>) field.apply(PathRecord.SLID.name()), ends[0]);
            filter.lid((Field<T>) field.apply(PathRecord.DLID.name()), ends[1]);
        }
        if (paths && betweenGids != null) {
            String[] ends = pair("--sgid-to-dgid", betweenGids, "-");
            try {
                filter.set(field.apply(PathRecord.SGID.name()), ends[0]);
                filter.set(field.apply(PathRecord.DGID.name()), ends[1]);
            } catch (InputException e) {
                throw usage("--sgid-to-dgid: " + e.getMessage());
            }
        }
        return inquiry.table(table, filter);
    }

    private String[] pair(String option, String text, String separator) {
        if (!text.contains(separator)) {
            throw usage(option + " " + Text.quote(text) + " needs two ends with " + separator + " between them");
        }
        return text.split(separator, 2);
    }

    @Override
    public int failureStatus(IbException failure) {
        if (failure instanceof MadException mad) {
            return mad.kind() == MadException.Kind.NO_ANSWER ? ETIMEDOUT : EIO;
        }
        return failure instanceof SaQueries.UnknownName
                ? ENONET
                : failure instanceof InputException && !opening ? EINVAL : FAILED;
    }
}
