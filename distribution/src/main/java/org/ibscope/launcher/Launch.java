package org.ibscope.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Starts the framework in this process and runs one command. */
final class Launch {

    private Launch() {}

    /** @param stateSocket the socket in the state folder, for serve */
    static int run(GlobalOptions options, String stateSocket) throws LaunchException {
        String version = Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unknown");
        if (options.version) {
            Main.print("ibscope " + version + "\n");
            return 0;
        }
        List<String> words = List.copyOf(options.words);
        if (words.isEmpty() && !options.help) {
            System.err.print(GlobalOptions.USAGE + "\n'ibscope --help' lists the commands.\n");
            return ExitStatus.BAD_INPUT;
        }
        if (words.isEmpty()) {
            Main.print(GlobalOptions.USAGE);
        }
        String command = options.command();
        Path home = Path.of(System.getProperty("ibscope.home", ".")).toAbsolutePath();
        Map<String, String> properties = options.properties;
        if (properties.containsKey(GlobalOptions.RECORD)) {
            CaptureRuns.requireWritable(Path.of(properties.get(GlobalOptions.RECORD)));
        }
        WarmUp.framework();
        String chosen = properties.get("ibscope.deploy");
        if (chosen != null && !Files.isDirectory(Path.of(chosen))) {
            throw new LaunchException(ExitStatus.BAD_INPUT, "the deploy folder " + chosen + " is not there");
        }
        Path deploy = chosen == null ? home.resolve("deploy") : Path.of(chosen).toAbsolutePath();
        Catalog catalog;
        try {
            catalog = Catalog.read(home, deploy);
        } catch (IOException e) {
            throw new LaunchException(ExitStatus.BAD_INPUT, "cannot read " + e.getMessage());
        }
        Profile profile = Profile.find(catalog, properties.get("ibscope.profile"));
        properties.putAll(profile.properties);
        properties.put("ibscope.version", version);
        properties.put("ibscope.usage", GlobalOptions.USAGE);
        return command.equals(GlobalOptions.SERVE) && !GlobalOptions.asksForHelp(words)
                ? serve(options, stateSocket, catalog, profile)
                : runOnce(properties, catalog, profile, words);
    }

    private static int serve(GlobalOptions options, String stateSocket, Catalog catalog, Profile profile)
            throws LaunchException {
        ServiceSetup setup = new ServiceSetup(catalog.home, catalog.deploy, profile, options.properties);
        setup.startedWith(options.words);
        if (options.socket != null) {
            try {
                SocketFile.clear(options.socket);
            } catch (IOException e) {
                throw new LaunchException(ExitStatus.BAD_INPUT, String.valueOf(e.getMessage()));
            }
        }
        options.properties.putAll(MissingBundles.hints(catalog, profile, null));
        Container container = new Container(catalog, options.properties, new BundleCache(false));
        ServeProcess process =
                new ServeProcess(container, setup, options.socket, options.isSocketOff ? null : stateSocket);
        process.register();
        int status = ExitStatus.BAD_INPUT;
        try {
            // A client may ask for any command.
            container.start(StartPlan.forService(catalog, profile, !options.isSocketOff), Container.Lifetime.SERVICE);
            status = process.serve(List.copyOf(options.words));
            return status;
        } finally {
            process.ended(process.statusFor(status));
        }
    }

    private static int runOnce(Map<String, String> properties, Catalog catalog, Profile profile, List<String> words)
            throws LaunchException {
        String command = words.isEmpty() ? "" : words.get(0);
        StartPlan plan = words.isEmpty() || command.equals("shell")
                ? StartPlan.everything(catalog, profile, true)
                : StartPlan.forCommand(catalog, profile, command, String.valueOf(properties.get("ibscope.transport")));
        if (properties.containsKey(GlobalOptions.RECORD)) {
            plan.startRecorder();
        }
        properties.putAll(MissingBundles.hints(catalog, profile, plan.isComplete() ? null : command));
        WarmUp.start(MinimalStartup.configure(plan, properties));
        BundleCache cache = new BundleCache(!plan.isComplete() && !plan.hasThirdParty());
        return new CommandProcess(new Container(catalog, properties, cache))
                .execute(
                        plan,
                        command.equals("shell") ? Container.Lifetime.SHELL : Container.Lifetime.ONE_COMMAND,
                        words);
    }
}
