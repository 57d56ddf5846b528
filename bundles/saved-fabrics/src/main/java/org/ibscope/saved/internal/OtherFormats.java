package org.ibscope.saved.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.util.InputException;
import org.ibscope.util.UserFiles;

/** The files that are easily taken for a fabric, and that ibscope does not read as one. */
final class OtherFormats {
    private static final String INSTEAD = "Give ibdiagnet's folder, or its ibdiagnet2.db_csv";

    private record Known(String name, String line, String advice) {}

    private static final List<Known> BY_CONTENT = List.of(
            new Known(
                    "a file of forwarding tables (.fdbs)",
                    "\\w*dump_ucast_routes:.*",
                    "Give it with --routes, and the .lst beside it as the fabric"),
            new Known(
                    "a file of forwarding tables",
                    "Unicast lids \\[.*",
                    "Give it with --routes, and a topology as the fabric"),
            new Known("ibdiagnet's net_dump", "#\\s*:\\s*IB#\\s*:\\s*Sta\\b.*", INSTEAD),
            new Known("a netlist of ibdm (.ibnl)", "TOPSYSTEM\\s.*", INSTEAD),
            new Known("the output of ibstat", "CA type: .*", "Save the fabric with ibnetdiscover"),
            new Known(
                    "the output of ibqueryerrors",
                    "Errors for .*\"",
                    "Save the fabric and its counters with ibscope snapshot"));

    private static final Pattern BY_NAME = Pattern.compile(
            "(?i)(?:ibdiagnet2?|opensm)\\.(net_dump\\w*|log|debug|pm|sm|pkey|nodes_info|cables|aguid|mcfdbs|far\\w*|ar|plft|slvl|vl2vl|psl|rn\\w*|vports\\w*|sharp\\w*|mlnx_cntrs|ibnl|rails|flid)");

    private OtherFormats() {}

    static void refuse(Path file, List<String> head) {
        for (Known known : BY_CONTENT) {
            // A log of a session may have a topology further down.
            if (head.stream().anyMatch(Pattern.compile(known.line).asMatchPredicate())
                    && head.stream()
                            .noneMatch(line -> line.matches(
                                    "(?i)(vendid=|(Switch|Ca|Hca)\\s+\\d+\\s+\"|(SW|CA)\\s+\\d+\\s+\\d+\\s+0x).*"))) {
                throw new InputException(
                        file + " is " + known.name + ", which ibscope does not read as a fabric. " + known.advice);
            }
        }
        Matcher name = BY_NAME.matcher(String.valueOf(file.getFileName()));
        if (name.matches()) {
            throw new InputException(file + " is a ." + name.group(1)
                    + " file of ibdiagnet or OpenSM, which ibscope does not read. Give the folder that it is in");
        }
    }

    static boolean hasTables(Path fdbs) {
        try (InputStream in = Files.newInputStream(fdbs)) {
            return UserFiles.text(in.readNBytes(1 << 14))
                    .toLowerCase(Locale.ROOT)
                    .contains("dump_ucast_routes");
        } catch (IOException e) {
            throw new InputException("cannot read " + fdbs + ": " + e.getMessage(), e);
        }
    }
}
