package org.ibscope.jobs.internal.pairs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.names.AdapterList;

/** The shell script that runs the rounds. */
final class PairScript {
    private PairScript() {}

    static String of(PairRounds plan) {
        StringBuilder rounds = new StringBuilder();
        for (List<List<Port>> round : plan.rounds()) {
            round.forEach(pair -> rounds.append("pair " + words(pair.get(0)) + " " + words(pair.get(1)) + "\n"));
            rounds.append("run_round\n");
        }
        try (InputStream in = requireNonNull(PairScript.class.getResourceAsStream("pairs.sh"))) {
            return new String(in.readAllBytes(), UTF_8).replace("# ROUNDS\n", rounds);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each has only letters, digits and {@code _.:-}, whatever the node's description holds, so none needs quotes. */
    private static String words(Port port) {
        String adapter = PairRoutes.adapter(port);
        return String.join(
                " ",
                PairRoutes.name(port),
                AdapterList.host(port),
                adapter.matches("\\w[\\w.-]*") ? adapter : "unknown",
                String.format(Locale.ROOT, "%016x", port.node().guid().value()).replaceAll("(.{4})(?!$)", "$1:"),
                String.valueOf(port.number()));
    }
}
