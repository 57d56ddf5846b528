package org.ibscope.fuzz;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibscope.fabric.file.TopologyJson;
import org.ibscope.fabric.watch.Event;
import org.ibscope.health.internal.checks.Thresholds;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.transport.Transport;
import org.ibscope.subnet.EventLog;

/** The small files that people type, and the event log. */
final class SettingTargets {
    private SettingTargets() {}

    static Map<String, Target> all() {
        return Map.of(
                "names",
                Target.ofFile(
                        () -> Stream.concat(
                                Samples.files("itests/lab/names.map"),
                                Samples.texts("0x200000 \"top\" # a\n0x100000 h 1\n0000:0000:0020:0001,leaf\n")),
                        file -> TopologyJson.of(Samples.FABRIC.withNames(NodeNames.read(file)))
                                .line()),
                "accept",
                Target.ofFile(
                        () -> Stream.concat(
                                Samples.outputs("check --json --from snapshot"),
                                Samples.texts(
                                        "link-width h2 1\nerror-counters \"s2\" port 1 # old\nrails\nuplinks,0x200000\n")),
                        file -> new Product()
                                .run("check --from snapshot --only link-width,error-counters --accept input")),
                "thresholds",
                Target.ofFile(
                        () -> Samples.texts(
                                "SymbolErrorCounter=10 # a\nPortRcvErrors = 0x5\nVL15Dropped=-1\n",
                                "PortRcvErrors=1.5e3/min\n"),
                        file -> {
                            Thresholds.lines(file, List.of());
                            Samples.live()
                                    .run(Target.oneOf(
                                            file,
                                            "ibqueryerrors -G 0x200000 --threshold-file input",
                                            "check --from snapshot --only error-counters --threshold-file input"));
                        }),
                "config",
                Target.ofFile(
                        () -> Samples.texts("CA=sim0\nPort=1 # a\ntimeout=5\nm_key=0x1\nsa_key=\"1\"\nMLX_EPI=false\n"),
                        file -> Samples.live().run("smpquery -z input nodeinfo 1")),
                "ports",
                Target.ofFile(
                        () -> Samples.texts("4 5\n# a\n0x1,6\n"),
                        file -> Samples.live().run("ibtracert --ports-file input")),
                "faults",
                Target.ofFile(
                        () -> Samples.texts(
                                "dead s3\nalive s3\nloss switches 3\ndelay 0x200001 1\nbusy h2 1\nredirect s1 once\nmkey r1 5\n",
                                "device s1 0x1b3\nfirmware s1 7.4.0\nrefuse s1 1\npull s1 2\nplug s1 2\nrate \"h2 mlx4_0\" 1 2xHDR\n",
                                "counter s2 1 PortRcvErrors=5+2.5/s\njoin h2 1 0xc001\nattach s2 0\nlmc 2\nsm off\n"),
                        file -> {
                            Product product = new Product()
                                    .with("sim", file.resolveSibling("net"))
                                    .with("sim.faults", file);
                            product.service(Transport.class).devices();
                            product.run(Target.oneOf(
                                    file, "check --routes", "ibqueryerrors", "saquery PIR", "ibstat", "firmware"));
                        }),
                "events",
                new Target(
                        () -> Samples.texts(Event.of(
                                                "link-down",
                                                "a cable went",
                                                List.of(Samples.FABRIC
                                                        .links()
                                                        .get(0)
                                                        .a()
                                                        .id()),
                                                Samples.FABRIC)
                                        .json()
                                        .put("version", 1)
                                        .line()
                                + "\n"),
                        bytes -> {
                            Path file = Samples.write("events.jsonl", bytes);
                            if (!new EventLog(Samples.FOLDER)
                                    .read(skipped -> {})
                                    .isEmpty()) {
                                new Product()
                                        .with("state", Samples.FOLDER)
                                        .run(Target.oneOf(file, "events --since 1h", "events", "events --json"));
                            }
                        }),
                "profile",
                Target.ofFile(
                        () -> Samples.texts(
                                "version = 1\nbundles = *\nwrites = true\n",
                                "# a\nVersion=1\nbundles=pma, health\nwrites=false\nwindow.smp=4\n"),
                        SettingTargets::profile));
    }

    /** The launcher makes nothing public, and has an exception of its own. */
    private static void profile(Path file) {
        try {
            Class<?> catalog = Class.forName("org.ibscope.launcher.Catalog");
            Method read = catalog.getDeclaredMethod("read", Path.class, Path.class);
            Method find =
                    Class.forName("org.ibscope.launcher.Profile").getDeclaredMethod("find", catalog, String.class);
            read.setAccessible(true);
            find.setAccessible(true);
            Path home = Path.of(System.getProperty("root"), "distribution/target/ibscope");
            find.invoke(null, read.invoke(null, home, home.resolve("deploy")), file.toString());
        } catch (InvocationTargetException e) {
            if (!e.getCause().getClass().getSimpleName().equals("LaunchException")) {
                throw new AssertionError(e.getCause());
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
