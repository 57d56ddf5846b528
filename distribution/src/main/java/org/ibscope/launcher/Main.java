package org.ibscope.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The process: reads the global options, starts the framework, runs one command and exits with its status. */
public final class Main {
    private static final int BAD_USAGE = 2;
    private static final long INTERRUPT_MILLIS = 3000;

    private Main() {}

    public static void main(String[] arguments) {
        Locale.setDefault(Locale.ROOT);
        configureLibraries();
        int status;
        try {
            status = run(new GlobalOptions(List.of(arguments), System.getenv()));
        } catch (LaunchException e) {
            System.err.println("ibscope: " + e.getMessage());
            status = e.status;
        }
        // Felix keeps threads that would hold the process.
        System.exit(status);
    }

    static void configureLibraries() {
        Properties system = System.getProperties();
        system.putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "warn");
        system.putIfAbsent(
                "org.slf4j.simpleLogger.log.org.ibscope", System.getenv().getOrDefault("IBSCOPE_LOG", "warn"));
        system.putIfAbsent("org.slf4j.simpleLogger.showShortLogName", "true");
        // Without this JNA runs ldconfig to learn what dlopen knows anyway.
        system.putIfAbsent("jna.platform.library.path", "");
    }

    private static int run(GlobalOptions options) throws LaunchException {
        String version = Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unknown");
        if (options.version) {
            System.out.println("ibscope " + version);
            return 0;
        }
        if (options.words.isEmpty() && !options.help) {
            System.err.print(GlobalOptions.USAGE + "\n'ibscope --help' lists the commands.\n");
            return BAD_USAGE;
        }
        List<String> words = new ArrayList<>(options.words);
        if (!words.isEmpty() && words.get(0).equals("help")) {
            words.remove(0);
            options.help = true;
        }
        if (words.isEmpty()) {
            System.out.print(GlobalOptions.USAGE);
        } else if (options.help) {
            words = List.of(words.get(0), "--help");
        }
        Path home = Path.of(System.getProperty("ibscope.home", ".")).toAbsolutePath();
        Map<String, String> properties = options.properties;
        if (!words.isEmpty() && words.get(0).equals("package")) {
            Packager.run(home, properties.get("ibscope.profile"), words.subList(1, words.size()));
            return 0;
        }
        WarmUp.start();
        Profile profile = Profile.find(home, properties.get("ibscope.profile"));
        properties.putAll(profile.properties);
        properties.put("ibscope.version", version);
        Catalog.COMMANDS.forEach((bundle, commands) -> commands.forEach(command -> properties.put(
                "ibscope.provider." + command,
                "the bundle " + bundle + " provides it, but "
                        + (profile.bundles.contains(bundle)
                                ? "is not running"
                                : "the profile " + profile.file + " leaves that out"))));
        String deploy = properties.get("ibscope.deploy");
        if (deploy != null && !Files.isDirectory(Path.of(deploy))) {
            throw new LaunchException(BAD_USAGE, "the deploy folder " + deploy + " is not there");
        }
        // Gogo and JLine take time to start, which only the shell and the lists of commands need to spend.
        boolean withShell = words.isEmpty() || List.of("shell", "bundles").contains(words.get(0));
        try {
            List<Path> jars = profile.jars(home, withShell);
            return execute(
                    new Container(properties),
                    jars,
                    deploy == null ? home.resolve("deploy") : Path.of(deploy).toAbsolutePath(),
                    words);
        } catch (IOException e) {
            throw new LaunchException(BAD_USAGE, "cannot read " + e.getMessage());
        }
    }

    private static int execute(Container container, List<Path> jars, Path deploy, List<String> words)
            throws LaunchException {
        Thread runner = Thread.currentThread();
        CountDownLatch ended = new CountDownLatch(1);
        // On Ctrl-C the command gets to end in good order before its bundles go.
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            try {
                                if (ended.getCount() > 0) {
                                    runner.interrupt();
                                }
                                if (!ended.await(INTERRUPT_MILLIS, TimeUnit.MILLISECONDS)) {
                                    System.err.println("ibscope: the command did not stop in time");
                                }
                            } catch (InterruptedException e) {
                                Thread.currentThread().interrupt();
                            }
                            container.stop();
                        },
                        "ibscope-stop"));
        try {
            return container
                    .start(jars, deploy, !words.isEmpty() && words.get(0).equals("shell"))
                    .applyAsInt(words);
        } finally {
            ended.countDown();
        }
    }
}
