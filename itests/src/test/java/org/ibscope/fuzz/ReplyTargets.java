package org.ibscope.fuzz;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Commands that get spoilt answers. An input's first byte picks the command, and the rest is for the {@link Spoiler}. */
final class ReplyTargets {
    private ReplyTargets() {}

    static Map<String, Target> all() {
        return Map.of(
                "replies-scan",
                of(
                        "ibnetdiscover -g -f --cache copy",
                        "ibnetdiscover -p",
                        "iblinkinfo",
                        "iblinkinfo --diff cache",
                        "ibidsverify",
                        "ibnodes",
                        "topology --json",
                        "topology --format slurm",
                        "check --html page",
                        "snapshot copy",
                        "diff snapshot",
                        "firmware"),
                "replies-counters",
                of(
                        "perfquery 1 1",
                        "perfquery -a 1",
                        "perfquery -x -a -l 1 1-3",
                        "perfquery -T 1 1",
                        "perfquery -c 1 1",
                        "perfquery --json -X 1 1",
                        "perfquery -r 1 1",
                        "ibqueryerrors -r --details --data",
                        "ibqueryerrors --counters -k",
                        "ibqueryerrors --json",
                        "counters --csv",
                        "counters --interval 0.001 --top 3"),
                "replies-routes",
                of(
                        "ibroute 1",
                        "ibroute -M 1",
                        "ibroute -a --json 2",
                        "dump_fts -n",
                        "dump_fts -M",
                        "ibtracert 4 6",
                        "ibtracert -m 0xc000 4 5",
                        "ibfindnodesusing 0x200000 2",
                        "routes --links --pairs",
                        "snapshot --routes copy",
                        "check --routes --only routing,credit-loop"),
                "replies-sa",
                of(Stream.concat(
                                Stream.of(
                                                "CPI",
                                                "NR",
                                                "PIR",
                                                "SL2VL",
                                                "PKTR",
                                                "VLAR",
                                                "IIR",
                                                "LR",
                                                "SR",
                                                "PR",
                                                "MCMR",
                                                "LFTR",
                                                "MFTR",
                                                "GIR",
                                                "SWIR",
                                                "SMIR",
                                                "-m",
                                                "-g",
                                                "-s",
                                                "-D",
                                                "-L s2",
                                                "-O 1",
                                                "-U 0x200000",
                                                "--src-to-dst s2:s3")
                                        .flatMap(query -> Stream.of("saquery " + query, "saquery --json " + query)),
                                Stream.of("smpquery -G nd 0x200000", "ibaddr -G 0x200001"))
                        .toArray(String[]::new)),
                "replies-ports",
                of(Stream.of(
                                Stream.of("NI", "ND", "PI", "PIE", "SI", "PKeys", "SL2VL", "VLArb", "GI", "MEPI")
                                        .map(name -> "smpquery " + name + " 1 1"),
                                Stream.of("CP", "CI", "CK", "CL", "SS", "SP", "CS", "CT", "TI")
                                        .map(name -> "ibccquery " + name + " 1"),
                                Stream.of(
                                        "ibaddr 1",
                                        "sminfo",
                                        "ibportstate 1 2",
                                        "ibportstate 2 2 width 1",
                                        "vendstat -N 1",
                                        "vendstat -i 1 1",
                                        "ibsysstat 5 host",
                                        "ibsysstat 5 cpu",
                                        "smpdump -s 1 0x10",
                                        "query PortInfo 1 1"))
                        .flatMap(Function.identity())
                        .flatMap(line -> Stream.of(line, line + " --json"))
                        .toArray(String[]::new)));
    }

    private static Target of(String... lines) {
        Map<String, List<Spoiler.Question>> sound = new HashMap<>();
        return new Target(() -> IntStream.range(0, lines.length).mapToObj(ReplyTargets::seed), bytes -> {
            if (bytes.length > 0) {
                ByteBuffer in = ByteBuffer.wrap(bytes);
                String line = lines[(in.get() & 0xff) % lines.length];
                run(line, in, sound.computeIfAbsent(line, unused -> run(line, ByteBuffer.allocate(0), List.of())));
            }
        });
    }

    /** A command, with noise in one answer and one byte changed in two others. */
    private static byte[] seed(int line) {
        return new byte[] {(byte) line, -1, 2, 0, 0, 0, -64, 5, 0, 63, 0, 64, -3, 0, 62, 0};
    }

    /** Returns what it asked. */
    private static List<Spoiler.Question> run(String line, ByteBuffer rules, List<Spoiler.Question> expected) {
        Spoiler spoiler = new Spoiler(rules, expected);
        new Product().through(spoiler).run(line);
        return spoiler.questions();
    }
}
