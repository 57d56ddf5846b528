package org.ibscope.launcher;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Properties;

/** The process: reads the global options, has one command run, here or in the service, and exits with its status. */
public final class Main {
    /** The installation's folder of native libraries. */
    static final String NATIVE = "lib/native";

    private Main() {}

    public static void main(String[] arguments) {
        Locale.setDefault(Locale.ROOT);
        Thread.setDefaultUncaughtExceptionHandler(new FailureLog());
        int status = ExitStatus.CANNOT_RUN;
        try {
            status = run(List.of(arguments));
        } catch (LaunchException e) {
            if (e.status != ExitStatus.PIPE_CLOSED) {
                System.err.println("ibscope: " + e.getMessage());
            }
            status = e.status;
        } catch (Throwable e) {
            // Left to Java, the status would be 1, which means findings.
            System.err.println("ibscope: cannot run (" + e + "); check IBSCOPE_JAVA_OPTS and the installation");
        } finally {
            // Felix keeps threads that would hold the process, even if the message could not be printed.
            System.exit(status);
        }
    }

    /** System.out would swallow a failure. */
    static void print(String text) throws LaunchException {
        try {
            new FileOutputStream(FileDescriptor.out).write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new LaunchException(
                    "Broken pipe".equals(e.getMessage()) ? ExitStatus.PIPE_CLOSED : ExitStatus.BAD_INPUT,
                    "cannot write the output: " + e.getMessage());
        }
    }

    static void configureLibraries() {
        Properties system = System.getProperties();
        system.putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "warn");
        system.putIfAbsent(
                "org.slf4j.simpleLogger.log.org.ibscope", System.getenv().getOrDefault("IBSCOPE_LOG", "warn"));
        system.putIfAbsent("org.slf4j.simpleLogger.showShortLogName", "true");
        // Without this JNA runs ldconfig to learn what dlopen knows anyway.
        system.putIfAbsent("jna.platform.library.path", "");
        // On a processor that has no folder here, each library unpacks its own.
        String unpacked = system.getProperty("ibscope.home") + "/" + NATIVE, processor = system.getProperty("os.arch");
        system.putIfAbsent(
                "jna.boot.library.path", unpacked + "/com/sun/jna/linux-" + processor.replace("amd64", "x86-64"));
        system.putIfAbsent(
                "org.sqlite.lib.path",
                unpacked + "/org/sqlite/native/Linux/"
                        + processor.replace("amd64", "x86_64").replace("ppc64le", "ppc64"));
    }

    private static int run(List<String> arguments) throws LaunchException {
        String terminals = System.getProperty("ibscope.terminals", "");
        GlobalOptions options = new GlobalOptions(arguments, System.getenv(), terminals);
        if (options.properties.containsKey(GlobalOptions.REPLAY)) {
            configureLibraries();
            return CaptureRuns.replay(options);
        }
        StateFolders folders = new StateFolders(options.variables, options.simulated);
        List<String> running = folders.withSocket();
        // The native client may have asked the service already.
        String asked = System.getProperty("ibscope.alone");
        if (asked == null && options.suitsService() && !options.isSocketOff) {
            SocketClient client = null;
            if (options.socket != null) {
                client = SocketClient.toNamed(options.socket);
            } else {
                while (!running.isEmpty() && (client = SocketClient.toFound(folders.socket(running.get(0)))) == null) {
                    running.remove(0);
                }
            }
            if (client != null) {
                SocketProtocol.Frame end = client.run(arguments, terminals);
                if (end.number() != SocketProtocol.RUN_ALONE) {
                    return end.number();
                }
                asked = end.text();
            }
        }
        Handover service = asked == null ? Handover.NOTHING : Handover.decode(asked);
        String state = !service.state().isEmpty()
                ? service.state()
                : !running.isEmpty() ? running.get(0) : folders.whileNoServiceRuns(options.command());
        String hidden =
                folders.hiddenFrom(options.command(), state, Path.of("")).orElse(null);
        if (hidden != null) {
            System.err.println("ibscope: " + Printable.of(hidden));
        }
        options.properties.putAll(StateFolders.properties(state, options.simulated));
        options.properties.putAll(service.localPort());
        service.settings().forEach(options.properties::putIfAbsent);
        configureLibraries();
        return Launch.run(options, folders.socket(state));
    }
}
