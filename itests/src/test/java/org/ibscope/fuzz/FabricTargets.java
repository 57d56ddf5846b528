package org.ibscope.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.SnapshotReader;
import org.ibscope.fabric.file.CacheFile;
import org.ibscope.fabric.file.SnapshotFile;
import org.ibscope.fabric.file.TopologyFile;
import org.ibscope.fabric.file.TopologyJson;
import org.ibscope.routing.internal.tables.TableFiles;
import org.ibscope.saved.internal.SavedFabricReader;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;

/** The files that describe a fabric. What is read goes on to the commands that use it, and is saved and read again. */
final class FabricTargets {
    private FabricTargets() {}

    static Map<String, Target> all() {
        return Map.of(
                "topology",
                Target.ofFile(
                        () -> Stream.of(
                                        Stream.of(Samples.read("net"), Samples.read("topology")),
                                        Samples.outputs("ibnetdiscover -p", "ibnetdiscover -g -f"),
                                        Samples.texts(
                                                "Switch 8 \"a\"\n[1] \"b\"[1] w=1 s=2 e=1\nHca 1 \"b\"\n[1] \"a\"[1]\n"),
                                        Samples.files("itests/lab/chassis.topo"))
                                .flatMap(Function.identity()),
                        FabricTargets::fabric),
                "topology-json",
                Target.ofFile(() -> Samples.outputs("topology --json"), FabricTargets::fabric),
                "cache",
                Target.ofFile(() -> Stream.of(Samples.read("cache")), FabricTargets::cache),
                "snapshot",
                Target.ofFile(() -> Stream.of(Samples.read("snapshot")), FabricTargets::snapshot),
                "db-csv",
                Target.ofFile(
                        () -> Samples.files("itests/cases/saved/ibdiagnet2/ibdiagnet2.db_csv"), FabricTargets::saved),
                "lst",
                Target.ofFile(() -> Samples.files("itests/cases/saved/opensm-subnet.lst"), FabricTargets::saved),
                "iblinkinfo",
                Target.ofFile(
                        () -> Stream.concat(
                                Samples.files("itests/cases/saved/iblinkinfo.txt"),
                                Samples.outputs("iblinkinfo", "iblinkinfo -l")),
                        FabricTargets::saved),
                "fdbs",
                Target.ofFile(
                        () -> Samples.texts(
                                "dump_ucast_routes: Switch "
                                        + Samples.FABRIC.nodes().stream()
                                                .filter(Node::isSwitch)
                                                .findFirst()
                                                .orElseThrow()
                                                .guid()
                                        + "\nLID : Port : Hops : Optimal\n0x0001 : 000 : 00 : yes\n0x0002 : UNREACHABLE\n0x0004 : 001 : 01 : yes\n"),
                        FabricTargets::routes),
                "routes",
                Target.ofFile(
                        () -> Stream.of("", " -n", " -a")
                                .flatMap(flag -> Samples.texts(Samples.live().run("dump_fts" + flag)
                                        + Samples.live().run("dump_fts -M" + flag.replace(" -a", "")))),
                        FabricTargets::routes),
                "plan",
                Target.ofFile(
                        () -> Stream.concat(
                                Samples.outputs("topology --format csv"),
                                Samples.texts(
                                        "s1,1,h1,1\ns2,Port 1,h2,mlx4_0/1\n0x200001,2,s3,3\n",
                                        "sep=;\r\nHall 2\r\nSwitch;Port;Host;HCA\r\n\"s1\";2,0;h1;mlx5_0\r\n;;;\r\n",
                                        "#StartDevice,StartPort,EndDevice,EndPort\ns1,Blade 3_Port 2/20,h1,h1 mlx5_0\n")),
                        file -> new Product().run("check --from net --only cabling --plan input")));
    }

    private static void fabric(Path file) {
        Fabric fabric = TopologyFile.read(file);
        requireSame(fabric, reread(SnapshotFile.encode(fabric)));
        requireSame(fabric, reread(TopologyJson.of(fabric)));
        String line = Target.oneOf(
                file,
                "topology input",
                "topology --format csv input",
                "topology --format dot input",
                "topology --format slurm input",
                "topology --format ibnetdiscover input",
                "check --from input --html page",
                "check --from topology --plan input",
                "routes --from input --routes tables",
                "diff topology input",
                "ibnetdiscover -g",
                "check --routes");
        String output = new Product().with("sim", file).run(line);
        if (line.contains("--format ibnetdiscover")
                && fabric.complete()
                && !fabric.links().isEmpty()) {
            requireSame(
                    fabric,
                    reread(() -> TopologyFile.read(SnapshotReader.Input.of(file, output.getBytes(UTF_8)))
                            .fabric()));
        }
    }

    private static void saved(Path file) {
        Fabric fabric = new SavedFabricReader()
                .read(SnapshotReader.Input.of(file))
                .orElseThrow(() -> new InputException("not in this format"))
                .fabric();
        requireSame(fabric, reread(SnapshotFile.encode(fabric)));
        new Product()
                .with("sim", file)
                .run(Target.oneOf(
                        file,
                        "check --from input --html page",
                        "topology --format ibnetdiscover input",
                        "diff topology input",
                        "check --from topology --plan input",
                        "check --routes"));
    }

    private static void cache(Path file) {
        fabric(file);
        Fabric fabric = CacheFile.read(file);
        Path copy = file.resolveSibling("copy");
        CacheFile.rewrite(file, copy, UnaryOperator.identity());
        requireSame(fabric, reread(() -> CacheFile.read(copy)));
        Samples.live()
                .run(Target.oneOf(
                        file,
                        "ibnetdiscover -g -f --load-cache input",
                        "ibnetdiscover -p --load-cache input",
                        "ibnetdiscover --diff input",
                        "iblinkinfo --load-cache input",
                        "iblinkinfo --diff input",
                        "ibqueryerrors -r --load-cache input",
                        "ibcacheedit --switchguid 0x200000:0x9 input copy"));
    }

    private static void snapshot(Path file) {
        Fabric fabric = TopologyFile.read(file);
        requireSame(fabric, reread(SnapshotFile.encode(fabric)));
        new Product()
                .with("sim", file)
                .run(Target.oneOf(
                        file,
                        "check --from input --html page",
                        "check --json --from input",
                        "check --all --from input",
                        "diff snapshot input",
                        "check --routes"));
    }

    private static void routes(Path file) {
        TableFiles.read(file, Samples.FABRIC);
        new Product()
                .run(Target.oneOf(
                        file,
                        "routes --from topology --routes input --links --pairs",
                        "routes --json --from topology --routes input",
                        "check --from topology --routes input"));
    }

    private static Fabric reread(Json saved) {
        return reread(() -> TopologyFile.read(
                        SnapshotReader.Input.of(Path.of("copy"), saved.line().getBytes(UTF_8)))
                .fabric());
    }

    private static Fabric reread(Supplier<Fabric> reader) {
        try {
            return reader.get();
        } catch (InputException e) {
            throw new AssertionError("ibscope refuses what it wrote", e);
        }
    }

    private static void requireSame(Fabric fabric, Fabric copy) {
        if (!outline(fabric).equals(outline(copy))) {
            throw new AssertionError("saved and read again, " + outline(fabric) + " is " + outline(copy));
        }
    }

    /** What every form keeps. */
    private static Set<String> outline(Fabric fabric) {
        Set<String> lines = new TreeSet<>();
        for (Node node : fabric.nodes()) {
            lines.add(node.guid() + " " + node.type());
            node.ports().stream()
                    .filter(port -> port.peer() != null)
                    .forEach(port -> lines.add(port.id() + " " + port.peer().id()));
        }
        return lines;
    }
}
