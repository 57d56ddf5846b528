package org.ibscope.drain.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibscope.drain.Drainer;
import org.ibscope.drain.SimulationGuard;
import org.ibscope.fabric.check.Setting;
import org.ibscope.process.ProgramRun;
import org.ibscope.util.IbException;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Drains through sinfo and scontrol. Its mark is the form of the reason. */
@Component
public final class SlurmDrainer implements Drainer {
    /** At both ends, so that a reason to which someone has added is theirs. */
    private static final String BEFORE = "ibscope: ", AFTER = " [serve --drain]";

    private static final int LONGEST_REASON = 200, SECONDS_TO_ANSWER = 20;

    /** A name that scontrol cannot take for a list, or for all nodes. */
    private static final Pattern LINE = Pattern.compile("((?!(?i:all)\\|)\\w[\\w.-]*)\\|([^|]+)\\|(.*)");

    /** Other suffixes mean that it is silent, powered down or rebooting. Drained then, it might never come up to be found ok. */
    private static final Pattern IN_SERVICE =
            Pattern.compile("(idle|mixed|allocated|completing|reserved|planned|maint)[-+$]*");

    private final SimulationGuard guard;

    @Activate
    public SlurmDrainer(BundleContext context) {
        guard = SimulationGuard.of(context);
    }

    @Override
    public String name() {
        return "slurm";
    }

    @Override
    public List<Setting> options() {
        return List.of(SimulationGuard.OPTION);
    }

    @Override
    public Map<String, State> hosts(Map<String, String> options) {
        return states(run("sinfo", "--all", "--noheader", "--Node", "--format=%N|%T|%E"));
    }

    static Map<String, State> states(String sinfo) {
        Map<String, State> states = new HashMap<>();
        sinfo.lines()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .forEach(line -> states.merge(
                        line.group(1),
                        state(line.group(2), line.group(3).strip()),
                        (a, b) -> a == b ? a : State.OTHERS));
        return states;
    }

    private static State state(String state, String reason) {
        if (state.startsWith("drain") && reason.startsWith(BEFORE) && reason.endsWith(AFTER)) {
            return State.OURS;
        }
        return reason.equals("none") && IN_SERVICE.matcher(state).matches() ? State.IN_SERVICE : State.OTHERS;
    }

    @Override
    public boolean drain(String host, String reason, Map<String, String> options) {
        String brief = reason.length() > LONGEST_REASON ? reason.substring(0, LONGEST_REASON) + "..." : reason;
        return update(host, State.IN_SERVICE, options, "State=DRAIN", "Reason=" + BEFORE + brief + AFTER);
    }

    /** RESUME would also clear DOWN, which is not ours. */
    @Override
    public boolean release(String host, Map<String, String> options) {
        return update(host, State.OURS, options, "State=UNDRAIN");
    }

    /** Slurm has no conditional update, so the node is read once more just before. */
    private boolean update(String host, State expected, Map<String, String> options, String... changes) {
        guard.beforeWrite("Slurm", options);
        if (states(run("sinfo", "--all", "--noheader", "--Node", "--format=%N|%T|%E", "--nodes=" + host))
                        .get(host)
                != expected) {
            return false;
        }
        run(Stream.concat(Stream.of("scontrol", "update", "NodeName=" + host), Stream.of(changes))
                .toArray(String[]::new));
        return true;
    }

    private static String run(String... command) {
        ProcessBuilder builder = new ProcessBuilder(command);
        // A user's own defaults would change the output.
        builder.environment().keySet().removeIf(name -> name.matches("(SINFO|SCONTROL)_.*"));
        try {
            ProgramRun run = ProgramRun.of(builder, "", Duration.ofSeconds(SECONDS_TO_ANSWER));
            if (run.status() != 0) {
                throw new IbException(command[0] + ": "
                        + (run.out() + run.err())
                                .lines()
                                .reduce((earlier, later) -> later)
                                .orElse("failed"));
            }
            return run.out();
        } catch (IOException e) {
            throw new IbException(command[0] + " is not on the PATH or cannot be run", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IbException(command[0] + " was interrupted", e);
        } catch (TimeoutException e) {
            throw new IbException(
                    command[0] + " gave no answer within " + SECONDS_TO_ANSWER + " s; is Slurm's controller running?",
                    e);
        }
    }
}
