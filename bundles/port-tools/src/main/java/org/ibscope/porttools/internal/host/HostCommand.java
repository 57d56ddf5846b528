package org.ibscope.porttools.internal.host;

import static java.util.Objects.requireNonNull;

import java.util.function.IntFunction;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What ibping and ibsysstat share: each is a client, or with {@code -S} its own server. */
abstract class HostCommand extends DiagCommand {
    @Option(
            names = {"-o", "--oui"},
            paramLabel = "OUI",
            description = "Use this OUI in place of " + HostService.OPENIB + ". Both sides must agree.")
    private String oui = HostService.OPENIB;

    @Option(
            names = {"-S", "--Server"},
            description = "Be the server, until Ctrl-C.")
    private boolean server;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ADDRESS",
            description = "The server's LID, or its GUID with -G.")
    private @Nullable String target;

    private final String name;
    private final int classId;

    HostCommand(MadService mad, String name, int classId) {
        super(mad, "DKy");
        this.name = name;
        this.classId = classId;
    }

    /** The server's text for each attribute, or null for one that it does not have. */
    abstract IntFunction<@Nullable String> texts();

    abstract void ask(Invocation call, MadSession session, HostService service, Address address);

    final String hint() {
        return "; is " + name + " -S running there?";
    }

    @Override
    public final int run(Invocation call) {
        if (!server && target == null) {
            throw usage("give the server's address, or -S to be the server");
        }
        HostService service = new HostService(name, classId, oui);
        try (MadSession session = open(call)) {
            if (server) {
                service.serve(session, texts());
            } else {
                ask(call, session, service, address(session, requireNonNull(target)));
            }
        }
        return CLEAN;
    }
}
