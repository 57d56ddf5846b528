package org.ibscope.jobs.internal.pairs;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.util.InputException;

/** Reads what ib_write_bw and its like print: any number of runs, from clients or servers, also behind the labels of srun or pdsh. */
final class PerftestOutput {
    private static final Pattern ADDRESS = Pattern.compile("(local|remote) address: LID (0x\\p{XDigit}{1,4}|0+)\\b"),
            HEADING = Pattern.compile("BW average\\[(Gb|Mi?B)/sec]"),
            LABEL = Pattern.compile("\\s*(?!GID:)([\\w.-]+): (.*)"),
            ROW = Pattern.compile("\\s*\\d+\\s+\\d+\\s+[\\d.]+\\s+(\\d+\\.\\d+)\\s+[\\d.]+(\\s.*)?");

    /** perftest's MB is 2^20 bytes. */
    private static final double GBPS_PER_MIB = 8.0 * (1 << 20) / 1e9;

    private static final class Run {
        int line;
        String local = "", remote = "";
        double factor = Double.NaN, best = Double.NaN;
        boolean isBidirectional, isLatency, failed;
    }

    private PerftestOutput() {}

    static boolean matches(String text) {
        return ADDRESS.matcher(text).find() || (HEADING.matcher(text).find() && text.contains("#bytes"));
    }

    static List<PairResult> read(Path file, List<String> lines) {
        List<Run> runs = new ArrayList<>();
        Map<String, Run> byLabel = new HashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            Matcher labelled = LABEL.matcher(lines.get(i));
            String label = labelled.matches() ? labelled.group(1) : "";
            String line = labelled.matches() ? labelled.group(2) : lines.get(i);
            Matcher address = ADDRESS.matcher(line), heading = HEADING.matcher(line), row = ROW.matcher(line);
            boolean isAddress = address.find(), isTitle = line.strip().matches(".*(BW|Latency) Test");
            Run run = byLabel.get(label);
            if (run == null || isTitle || (isAddress && address.group(1).equals("local") && !run.remote.isEmpty())) {
                run = new Run();
                runs.add(run);
                byLabel.put(label, run);
            }
            if (isTitle) {
                run.isBidirectional = line.contains("Bidirectional");
                run.isLatency = line.contains("Latency");
            } else if (isAddress) {
                if (address.group(2).matches("0x0+|0+")) {
                    throw InputException.at(
                            file, i + 1, "the port has no LID, so this test ran over RoCE and not over InfiniBand");
                } else if (address.group(1).equals("local")) {
                    run.local = address.group(2);
                } else {
                    run.remote = address.group(2);
                    run.line = i + 1;
                }
            } else if (heading.find()) {
                run.factor = (heading.group(1).equals("Gb") ? 1 : GBPS_PER_MIB) / (run.isBidirectional ? 2 : 1);
            } else if (row.matches() && !Double.isNaN(run.factor)) {
                if (run.local.isEmpty() || run.remote.isEmpty()) {
                    throw InputException.at(
                            file,
                            i + 1,
                            "this result lacks the lines 'local address' and 'remote address', which name its ports");
                }
                // With --all there is a row for each size, and only the large sizes fill a link.
                double gbps = Double.parseDouble(row.group(1)) * run.factor;
                run.best = Double.isNaN(run.best) ? gbps : Math.max(run.best, gbps);
            } else if (line.contains("Failed status 12")) {
                // The retries ran out. Other errors say nothing about the path.
                run.failed = true;
            }
        }
        return runs.stream()
                .filter(run -> !run.local.isEmpty() && !run.remote.isEmpty() && !run.isLatency)
                .map(run -> new PairResult(
                        run.line, run.local, run.remote, run.best, true, run.failed ? Boolean.FALSE : null))
                .toList();
    }
}
