package org.ibscope.command.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.util.UserFiles;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("manual")
@Command(description = "Write man pages and bash completion for the commands that are present, vendors' included.")
public final class ManualCommand implements IbCommand {
    private final CommandRegistry registry;

    @Parameters(
            paramLabel = "FOLDER",
            description =
                    "The folder to write to. It gets man/man1/ and bash-completion/completions/, like /usr/share.")
    private Path folder = Path.of("");

    @Activate
    public ManualCommand(@Reference CommandRegistry registry) {
        this.registry = registry;
    }

    @Override
    public int run(Invocation call) {
        Path root = folder;
        String version = call.setting("version").orElse("");
        String usage = call.setting("usage").orElse("");
        List<CommandRegistry.Summary> commands = registry.summaries().stream()
                .filter(command -> !command.name().contains("/"))
                .toList();
        ManPage main = new ManPage("ibscope", "InfiniBand fabric diagnostics", version);
        main.verbatim("SYNOPSIS", usage);
        main.section("COMMANDS").append("Each has a page of its own, such as\n.BR ibscope\\-check (1).\n");
        for (CommandRegistry.Summary command : commands) {
            main.item(command.name(), command.description());
            write(
                    root.resolve("man/man1/ibscope-" + command.name() + ".1"),
                    ManPage.of(command.spec(), version).toString());
        }
        main.section("SEE ALSO")
                .append(
                        "The manual, which begins at README.md in /usr/share/doc/ibscope, or in share/doc of the archive.\n");
        write(root.resolve("man/man1/ibscope.1"), main.toString());
        write(root.resolve("bash-completion/completions/ibscope"), BashCompletion.of(commands, usage));
        return CLEAN;
    }

    private static void write(Path file, String text) {
        UserFiles.makeFolder(requireNonNull(file.getParent()));
        UserFiles.write(file, text.getBytes(UTF_8));
    }
}
