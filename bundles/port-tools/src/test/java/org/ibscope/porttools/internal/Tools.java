package org.ibscope.porttools.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Streams;
import org.ibscope.command.internal.CommandRunner;
import org.ibscope.mad.MadService;
import org.ibscope.porttools.internal.cc.CcConfigCommand;
import org.ibscope.porttools.internal.cc.CcQueryCommand;
import org.ibscope.porttools.internal.host.PingCommand;
import org.ibscope.porttools.internal.host.SysStatCommand;
import org.ibscope.porttools.internal.state.PortStateCommand;
import org.ibscope.sim.internal.SimFixture;

/** Runs this bundle's commands on a simulated fabric. Its host is h1, with LID 2, on port 1 of s1. */
final class Tools implements AutoCloseable {
    /** LIDs: s1 1, h1 2, s2 3, h2 4, s3 5, h3 6, s4 7, s5wide 8. */
    private static final String CABLES =
            "s1:1-h1:1 s2:1-h2:1 s1:2-s2:2 s1:3-s2:3 s2:4-s3:4 s3:1-h3:1 s3:5-s3:6 s1:7-s4:7 s1:8-s5wide:200";

    final SimFixture sim;
    final Map<String, String> settings = new HashMap<>(Map.of("ibscope.terminals", "012"));

    Tools() {
        this(CABLES);
    }

    Tools(String cables) {
        sim = new SimFixture(SimFixture.fabric(cables));
    }

    record Result(int status, String out, String err) {
        /** The value in the last line about a field. */
        String field(String name) {
            return out.lines()
                    .filter(line -> line.startsWith(name + ":"))
                    .reduce((a, b) -> b)
                    .orElseThrow()
                    .replaceFirst("^\\w+:\\.*", "");
        }
    }

    Result run(String line) {
        return run(line, null);
    }

    Result ok(String line) {
        Result result = run(line);
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }

    /** With {@code typed} there is a terminal. */
    Result run(String line, String typed) {
        List<String> words = List.of(line.split(" "));
        MadService mad = sim.service();
        IbCommand command = switch (words.get(0)) {
            case "ibportstate" -> new PortStateCommand(mad);
            case "ibping" -> new PingCommand(mad);
            case "ibsysstat" -> new SysStatCommand(mad);
            case "ibccquery" -> new CcQueryCommand(mad);
            case "ibccconfig" -> new CcConfigCommand(mad);
            case "ibstat" -> new StatCommand(mad);
            case "smpdump" -> new SmpDumpCommand(mad);
            default -> new StatusCommand(mad);
        };
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Streams streams = new Streams(
                new ByteArrayInputStream(String.valueOf(typed).getBytes(UTF_8)),
                out,
                err,
                Path.of(""),
                false,
                typed != null);
        int status = CommandRunner.run(words.get(0), command, words.subList(1, words.size()), streams, settings::get);
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    @Override
    public void close() {
        sim.close();
    }
}
