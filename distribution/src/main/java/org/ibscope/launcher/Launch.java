package org.ibscope.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Starts the framework in this process and runs one command. */
final class Launch {
    private static final int BAD_USAGE = 2;

    private Launch() {}

    static int run(GlobalOptions options) throws LaunchException {
        String version = Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unknown");
        if (options.version) {
            Main.print("ibscope " + version + "\n");
            return 0;
        }
        List<String> words = List.copyOf(options.words);
        if (words.isEmpty() && !options.help) {
            System.err.print(GlobalOptions.USAGE + "\n'ibscope --help' lists the commands.\n");
            return BAD_USAGE;
        }
        if (words.isEmpty()) {
            Main.print(GlobalOptions.USAGE);
        }
        String command = words.isEmpty() ? "" : words.get(0);
        Path home = Path.of(System.getProperty("ibscope.home", ".")).toAbsolutePath();
        Map<String, String> properties = options.properties;
        if (command.equals("package")) {
            Packager.run(home, properties.get("ibscope.profile"), words.subList(1, words.size()));
            return 0;
        }

        WarmUp.framework();
        Profile profile = Profile.find(home, properties.get("ibscope.profile"));
        properties.putAll(profile.properties);
        properties.put("ibscope.version", version);
        properties.put("ibscope.usage", GlobalOptions.USAGE);
        Catalog.COMMANDS.forEach((bundle, commands) -> commands.forEach(name -> properties.put(
                "ibscope.provider." + name,
                "the bundle " + bundle + " provides it, but "
                        + (profile.bundles.contains(bundle)
                                ? "is not running"
                                : "the profile " + profile.file + " leaves that out"))));
        String chosen = properties.get("ibscope.deploy");
        if (chosen != null && !Files.isDirectory(Path.of(chosen))) {
            throw new LaunchException(BAD_USAGE, "the deploy folder " + chosen + " is not there");
        }
        Path deploy = chosen == null ? home.resolve("deploy") : Path.of(chosen).toAbsolutePath();
        boolean serves = command.equals(GlobalOptions.SERVE) && !GlobalOptions.asksForHelp(words);
        try {
            // Gogo and JLine take time to start, which only the shell and the lists of commands need to spend.
            List<Path> jars = profile.jars(
                    home,
                    List.of("", "shell", "bundles", "manual").contains(command) || (serves && options.socket != null));
            return serves
                    ? serve(options, jars, deploy, new ServiceSetup(home, deploy, profile, properties))
                    : runOnce(properties, jars, deploy, words);
        } catch (IOException e) {
            throw new LaunchException(BAD_USAGE, "cannot read " + e.getMessage());
        }
    }

    private static int serve(GlobalOptions options, List<Path> jars, Path deploy, ServiceSetup setup)
            throws LaunchException {
        if (options.socket != null) {
            SocketFile.clear(options.socket);
        }
        Container container = new Container(options.properties, new BundleCache(false));
        ServeProcess resident = new ServeProcess(container);
        resident.register();
        int status = BAD_USAGE;
        try {
            container.start(jars, deploy, Container.Stay.SERVICE);
            status = resident.serve(List.copyOf(options.words), options.socket, setup);
            return status;
        } finally {
            resident.ended(resident.statusFor(status));
        }
    }

    private static int runOnce(Map<String, String> properties, List<Path> jars, Path deploy, List<String> words)
            throws LaunchException, IOException {
        String command = words.isEmpty() ? "" : words.get(0);
        Optional<List<Path>> few = Deployer.jarsIn(deploy).isEmpty()
                ? MinimalStartup.select(jars, command, String.valueOf(properties.get("ibscope.transport")))
                : Optional.empty();
        if (few.isPresent()) {
            MinimalStartup.configure(properties);
        }
        WarmUp.start(few.isPresent());
        return new CommandProcess(new Container(properties, new BundleCache(few.isPresent())))
                .execute(
                        few.orElse(jars),
                        deploy,
                        command.equals("shell") ? Container.Stay.SHELL : Container.Stay.ONE_COMMAND,
                        words);
    }
}
