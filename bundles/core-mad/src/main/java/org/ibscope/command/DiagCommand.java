package org.ibscope.command;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Route;
import org.ibscope.mad.SessionOptions;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.osgi.annotation.versioning.ConsumerType;
import picocli.CommandLine.Command;

/** A counterpart of a tool in infiniband-diags: it has all their common options, and fails with status 255. */
@ConsumerType
@Command(exitCodeOnUsageHelp = IbCommand.BAD_INPUT)
public abstract class DiagCommand extends FabricCommand {
    /** The status with which most of those tools fail. */
    protected static final int FAILED = 255;

    /** @param excluded the letters of the common options that the original does not take */
    protected DiagCommand(MadService mad, String excluded) {
        super(
                mad,
                Arrays.stream(CommonOption.values())
                        .map(option -> String.valueOf(option.letter))
                        .filter(letter -> !excluded.contains(letter))
                        .collect(Collectors.joining()));
    }

    @Override
    public int failureStatus(IbException failure) {
        return FAILED;
    }

    /** A script that mixes these tools with the originals must get one port from both. */
    @Override
    SessionOptions defaults(SessionOptions configured) {
        return configured.withFirstPort();
    }

    /** The originals carry on without such a file, and scripts rely on it. */
    @Override
    protected void unusableFile(Invocation call, InputException problem) {
        call.warn(problem.getMessage() + "; continuing without it");
    }

    /** An address as the originals print it. */
    protected static String describe(MadSession session, Address address) {
        Route route = address.route();
        if (route == null || (address.lid() != null && route.hops() == 0)) {
            return "Lid " + address.lid();
        }
        String start = address.lid() == null
                ? "DR path slid 65535"
                : "Lid " + address.lid() + " DR path slid "
                        + session.localPort().lid();
        return start + "; dlid 65535; " + route;
    }
}
