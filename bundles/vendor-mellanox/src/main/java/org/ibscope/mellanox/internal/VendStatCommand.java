package org.ibscope.mellanox.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Data;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("vendstat")
@Command(description = "Query or configure a Mellanox device through its vendor class.")
public final class VendStatCommand extends DiagCommand {
    /** InfiniScale III keeps PortXmitWait in a page for each of its 24 ports. */
    private static final int XMIT_WAIT = 0x10013c, PAGE = 0x1000;

    @Option(
            names = {"-N", "--N"},
            description = "Show the hardware, firmware and board.")
    private boolean general;

    @Option(
            names = {"-w", "--w"},
            description = "Show an InfiniScale III's PortXmitWait counters.")
    private boolean waits;

    @Option(
            names = {"-i", "--i"},
            description = "Show an InfiniScale IV port's counter groups.")
    private boolean groups;

    @Option(
            names = {"-c", "--c"},
            paramLabel = "N,N",
            description = "Choose what an InfiniScale IV port's two groups count. This is a write.")
    private @Nullable String selects;

    @Option(
            names = {"-R", "--Read"},
            paramLabel = "ADDRESS[,MASK]",
            description = "Read a word of configuration space; in hex.")
    private List<String> reads = new ArrayList<>();

    @Option(
            names = {"-W", "--Write"},
            paramLabel = "ADDRESS,VALUE[,MASK]",
            description = "Write a word of configuration space; in hex.")
    private List<String> writes = new ArrayList<>();

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ADDRESS",
            description = "A LID or a name, or a GUID with -G; the local port by default.")
    private @Nullable String target;

    @Parameters(index = "1", arity = "0..1", paramLabel = "PORT", description = "For -i and -c.")
    private String portText = "0";

    private final StringBuilder text = new StringBuilder();
    private final Json report = Json.report();

    @Activate
    public VendStatCommand(@Reference MadService mad) {
        super(mad, "DKy");
    }

    @Override
    public int run(Invocation call) {

        List<ConfigSpace.Word> toRead = words("-R", reads, 1);
        List<ConfigSpace.Word> toWrite = words("-W", writes, 2);
        Data<Void> config = selects == null || groups ? null : config(selects);
        boolean accesses = !toRead.isEmpty() || !toWrite.isEmpty();
        if (!groups && config == null && !accesses && !general && !waits) {
            throw new InputException("give one of -N, -w, -i, -c, -R and -W");
        }
        try (MadSession session = open(
                call, options -> !groups && (config != null || !toWrite.isEmpty()) ? options.withWrites() : options)) {
            Address address = target != null
                    ? addressOfPort(session, target, portText)
                    : Address.of(session.localPort().lid());
            int port = target != null
                    ? portOf(session, address, portText)
                    : session.localPort().number();
            if (groups) {
                showGroups(session.get(address, CounterGroups.INFO, port));
            } else if (config != null) {
                configure(session, Request.set(address, config, port));
            } else if (accesses) {
                access(session, address, toRead, false);
                access(session, address, toWrite, true);
            } else {
                Data<GeneralInfo> info = session.get(address, GeneralInfo.LAYOUT, 0);
                if (general) {
                    showGeneral(info);
                }
                if (waits) {
                    showWaits(session, address, info.getInt(GeneralInfo.DEVICE));
                }
            }
        } finally {
            if (!json()) {
                call.out().print(text);
            }
        }
        if (json()) {
            report.print(call.out());
        }
        return CLEAN;
    }

    private List<ConfigSpace.Word> words(String option, List<String> texts, int required) {
        if (texts.size() > ConfigSpace.MAX_WORDS) {
            throw usage(option + " may be given " + ConfigSpace.MAX_WORDS + " times at most");
        }
        return texts.stream()
                .map(word -> {
                    if (!word.matches("(?i)(0x)?\\p{XDigit}{1,8}(,(0x)?\\p{XDigit}{1,8}){" + (required - 1) + ","
                            + required + "}")) {
                        throw usage(option + " " + Text.quote(word) + ": expected "
                                + (required == 1 ? "ADDRESS" : "ADDRESS,VALUE")
                                + "[,MASK], each of up to 8 hex digits");
                    }
                    long[] parts = Arrays.stream(word.replaceAll("(?i)0x", "").split(",", -1))
                            .mapToLong(part -> Long.parseLong(part, 16))
                            .toArray();
                    return new ConfigSpace.Word(
                            parts[0],
                            required == 2 ? parts[1] : 0,
                            parts.length > required ? parts[required] : 0xffffffffL);
                })
                .toList();
    }

    private Data<Void> config(String pair) {
        String[] parts = pair.split(",", -1);
        if (parts.length != 2) {
            throw usage("-c " + Text.quote(pair) + ": expected two numbers, such as 0,1");
        }
        return CounterGroups.CONFIG
                .builder()
                .set(CounterGroups.SELECTS, 0, Numbers.parseInt("-c", parts[0], 0, 255))
                .set(CounterGroups.SELECTS, 1, Numbers.parseInt("-c", parts[1], 0, 255))
                .build();
    }

    private void configure(MadSession session, Request<Void> set) {
        List<Long> wanted = selected(set.payload());
        text.append("counter_groups_config: configuring group0 %d group1 %d\n".formatted(wanted.get(0), wanted.get(1)));
        report.put(
                "groups", selected(session.write(set, found -> selected(found).equals(wanted))));
    }

    private static List<Long> selected(Data<Void> config) {
        return List.of(config.get(CounterGroups.SELECTS, 0), config.get(CounterGroups.SELECTS, 1));
    }

    private void showGroups(Data<Void> info) {
        List<Long> masks = IntStream.range(0, Math.min(info.getInt(CounterGroups.COUNT), CounterGroups.MASKS.length()))
                .mapToObj(i -> info.get(CounterGroups.MASKS, i))
                .toList();
        text.append("counter_group_info:\n")
                .append(info.get(CounterGroups.COUNT))
                .append(" counter groups\n");
        for (int i = 0; i < masks.size(); i++) {
            text.append("group%d mask %s%x\n".formatted(i, masks.get(i) == 0 ? "" : "0x", masks.get(i)));
        }
        report.put("groupMasks", masks);
    }

    private void access(MadSession session, Address address, List<ConfigSpace.Word> words, boolean write) {
        List<ConfigSpace.Word> found = words.isEmpty() ? words : ConfigSpace.access(session, address, words, write);
        found.forEach(word -> text.append(
                "Config space record at 0x%x: 0x%x\n".formatted(word.address(), word.value() & word.mask())));
        report.put(
                write ? "written" : "read",
                found.stream()
                        .map(word ->
                                Json.object().put("address", word.address()).put("value", word.value() & word.mask())));
    }

    private void showGeneral(Data<GeneralInfo> info) {
        line("hw_dev_rev", "0x%04x".formatted(info.get(GeneralInfo.REVISION)));
        line("hw_dev_id", "0x%04x".formatted(info.get(GeneralInfo.DEVICE)));
        line("hw_uptime", "0x%08x".formatted(info.get(GeneralInfo.UPTIME)));
        line("fw_version", "%02d.%02d.%02d".formatted(GeneralInfo.firmware(info).toArray()));
        line("fw_build_id", "0x%04x".formatted(info.get(GeneralInfo.BUILD)));
        line(
                "fw_date",
                "%02x/%02x/%04x"
                        .formatted(info.get(GeneralInfo.MONTH), info.get(GeneralInfo.DAY), info.get(GeneralInfo.YEAR)));
        line("fw_psid", "'" + info.text(GeneralInfo.BOARD) + "'");
        report.put("fw_psid", info.text(GeneralInfo.BOARD));
        line("fw_ini_ver", Integer.toString((int) info.get(GeneralInfo.INI_VERSION)));
        line("sw_version", "%02d.%02d.%02d".formatted(GeneralInfo.software(info).toArray()));
    }

    private void line(String name, String value) {
        text.append("%-13s%s\n".formatted(name + ":", Text.printable(value)));
        report.put(name, value);
    }

    private void showWaits(MadSession session, Address address, int device) {
        if (device != ConfigSpace.INFINISCALE_3) {
            throw new IbException(
                    "-w is for InfiniScale III, and " + address + " is device 0x" + Integer.toHexString(device));
        }
        Json ports = Json.object();
        for (List<Integer> pages : List.of(List.of(1, 16), List.of(17, 24))) {
            List<ConfigSpace.Word> words = ConfigSpace.access(
                    session,
                    address,
                    IntStream.rangeClosed(pages.get(0), pages.get(1))
                            .mapToObj(page -> new ConfigSpace.Word(XMIT_WAIT + (long) page * PAGE, 0, 0))
                            .toList(),
                    false);
            for (int i = 0; i < words.size(); i++) {
                int page = pages.get(0) + i;
                // Port numbers do not follow the pages. This is the numbering that infiniband-diags' vendstat prints.
                int port = page <= 16 ? page + 3 : page <= 20 ? page + 4 : page - 20;
                if (words.get(i).value() != 0) {
                    text.append("Port %d: PortXmitWait 0x%x\n"
                            .formatted(port, words.get(i).value()));
                    ports.put(Integer.toString(port), words.get(i).value());
                }
            }
        }
        report.put("PortXmitWait", ports);
    }
}
