package org.ibscope.notify.internal;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.watch.Event;
import org.ibscope.health.Health;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("notify-test")
@Command(
        description =
                "Send a test message to each URL of a --notify-file, and say which took it. It exits 1 if any did not.")
public final class NotifyTestCommand implements IbCommand {
    private final Health health;

    @Parameters(paramLabel = "FILE", description = "The file of URLs, as for serve --notify-file.")
    private String file = "";

    @Option(names = "--dry-run", description = "Only read the file, and send nothing.")
    private boolean isDryRun;

    @Activate
    public NotifyTestCommand(@Reference Health health) {
        this.health = health;
    }

    @Override
    public int run(Invocation call) {
        List<Webhook> hooks = Webhook.read(file, call::path, health.traits().keySet());
        Event test = new Event(Instant.now(), "test", "This is a test. Nothing is wrong.", List.of());
        String json = new ChatMessage(
                        "ibscope",
                        "",
                        Notice.ofAction(test.alerting(Severity.INFO)).stream().toList(),
                        0,
                        0)
                .json();
        Poster poster = new Poster();
        int status = CLEAN;
        try {
            for (Webhook hook : hooks) {
                Optional<Poster.Failure> failure = isDryRun ? Optional.empty() : poster.post(hook, json);
                status = failure.isPresent() ? FINDINGS : status;
                call.out()
                        .print(hook + ": "
                                + failure.map(Poster.Failure::cause).orElse(isDryRun ? "would be sent" : "sent")
                                + "\n");
                call.out().flush();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return INCOMPLETE;
        }
        return status;
    }
}
