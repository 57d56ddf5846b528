package org.ibscope.jobs.internal.slurm;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.JobHosts;
import org.ibscope.fabric.names.HostList;
import org.ibscope.process.ProgramRun;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;

/** Asks Slurm's commands about jobs. No shell is involved. */
final class Slurm {
    private static final int SECONDS_TO_ANSWER = 30;

    /** A job, a task of an array, or a part of a heterogeneous job. */
    private static final Pattern ID = Pattern.compile("\\d{1,10}([_+]\\d{1,10})?");

    private static final Pattern ALLOCATED = Pattern.compile("\\n +Nodes=(\\S+) CPU_IDs=");

    /** Runs a command. Empty if it is not installed. */
    private final Function<List<String>, Optional<ProgramRun>> commands;

    private final boolean isConfigured;

    /**
     * One run of one allocation. A time is null until it has come.
     *
     * @param id with its task's or component's number
     */
    private record Part(
            String id,
            String state,
            String nodes,
            @Nullable Instant start,
            @Nullable Instant end) {
        boolean hasRun() {
            return start != null && !state.equals("PENDING") && !nodes.matches("|\\(null\\)|None assigned");
        }
    }

    /** @param environment the caller's: the service's own may lack Slurm's folder and SLURM_CONF */
    static Slurm in(Map<String, String> environment) {
        return new Slurm(
                command -> run(command, environment),
                environment.containsKey("SLURM_CONF") || Files.exists(Path.of("/etc/slurm/slurm.conf")));
    }

    Slurm(Function<List<String>, Optional<ProgramRun>> commands, boolean isConfigured) {
        this.isConfigured = isConfigured;
        this.commands = commands;
    }

    static boolean isJobId(String text) {
        return ID.matcher(text).matches();
    }

    /** @param warn is told if this is not the job's last run */
    JobHosts find(String id, Consumer<String> warn) {
        if (!isJobId(id)) {
            throw new InputException("--job " + Text.quote(id) + " is not a job's id, such as 4711 or 4711_3");
        }
        Optional<ProgramRun> control = commands.apply(List.of("scontrol", "show", "job", id, "--details"));
        List<String> shown = lines(control, "\\n(?=JobId=)")
                .filter(text -> text.startsWith("JobId="))
                .toList();
        List<Part> parts = shown.stream().map(Slurm::shown).toList();
        String doubt = doubt(id, shown);
        // The controller forgets a job some minutes after its end, and a run as soon as the job is requeued.
        if (doubt != null || parts.stream().noneMatch(Part::hasRun)) {
            Optional<ProgramRun> accounts = commands.apply(List.of(
                    "sacct", "-j", id, "-X", "-n", "-P", "--duplicates", "-o", "NodeList,Start,End,JobID,State"));
            List<Part> accounted = runs(accounts, warn);
            if (accounted.stream().anyMatch(Part::hasRun)) {
                doubt = null;
                parts = shown.stream()
                        .filter(text -> !hasRestarts(text))
                        .map(Slurm::shown)
                        .toList();
            }
            parts = Stream.concat(parts.stream(), accounted.stream()).toList();
            if (parts.isEmpty()
                    && control.filter(each -> each.status() != 0 && !each.err().contains("Invalid job id"))
                            .isPresent()) {
                throw new IbException("could not ask Slurm about job " + id + ": " + complaint(control));
            }
            if (parts.isEmpty()) {
                throw new InputException(
                        control.isEmpty() && accounts.isEmpty()
                                ? "--job needs Slurm's scontrol or sacct on the PATH; without them, give the hosts with --nodes"
                                : "Slurm has no record of job " + id + " (scontrol: " + complaint(control) + "; sacct: "
                                        + complaint(accounts) + ")");
            }
        }
        List<Part> begun = parts.stream().filter(Part::hasRun).toList();
        if (begun.isEmpty()) {
            throw new InputException("job " + id
                    + (shown.stream().anyMatch(Slurm::wasRequeued)
                            ? " was requeued, and sacct does not have its earlier run; give its hosts with --nodes, and its time"
                            : " has not started, so it has no hosts"));
        }
        return new JobHosts(
                begun.stream()
                        .map(Part::nodes)
                        .distinct()
                        .flatMap(nodes -> HostList.expand(nodes).stream())
                        .distinct()
                        .toList(),
                id,
                new TimeRange(
                        Collections.min(begun.stream()
                                .map(part -> requireNonNull(part.start))
                                .toList()),
                        Collections.max(begun.stream()
                                .map(part -> Objects.requireNonNullElse(part.end, TimeRange.NO_END))
                                .toList())),
                doubt);
    }

    /** Why the controller may know only some of the hosts, or null. */
    private static @Nullable String doubt(String id, List<String> shown) {
        if (shown.stream()
                .anyMatch(text -> (field(text, "JobState").equals("COMPLETING")
                                && allocated(text).isEmpty())
                        || wasRequeued(text))) {
            return "job " + id
                    + " has ended on some of its hosts, which scontrol does not list, and sacct does not have the job";
        }
        if (shown.stream().anyMatch(Slurm::hasRestarts)) {
            return "job " + id + " was restarted, and sacct does not have its earlier run, so this is only its last";
        }
        return shown.stream().anyMatch(text -> text.matches("(?s)JobId=\\d+ ArrayJobId=" + Pattern.quote(id) + " .*"))
                ? "job " + id + " is an array, whose older tasks only sacct knows, and sacct does not have the job"
                : null;
    }

    private static boolean wasRequeued(String text) {
        return hasRestarts(text) && !shown(text).hasRun();
    }

    private static boolean hasRestarts(String text) {
        return field(text, "Restarts").matches("[1-9]\\d*");
    }

    /** Of each task or component, the run to explain. A run that lost or gave up hosts has a row for each size. */
    private static List<Part> runs(Optional<ProgramRun> accounts, Consumer<String> warn) {
        Map<String, List<List<Part>>> runs = new LinkedHashMap<>();
        for (String[] cells : lines(accounts, "\\n")
                .map(line -> line.split("\\|", -1))
                .filter(cells -> cells.length >= 3)
                .toList()) {
            Part part = new Part(
                    cells.length > 3 ? cells[3] : "row " + runs.size(),
                    cells.length > 4 ? cells[4] : "",
                    cells[0],
                    time(cells[1]),
                    time(cells[2]));
            List<List<Part>> own = runs.computeIfAbsent(part.id, unused -> new ArrayList<>());
            if (own.isEmpty() || !state(own.get(own.size() - 1)).equals("RESIZING")) {
                own.add(new ArrayList<>());
            }
            own.get(own.size() - 1).add(part);
        }
        List<Part> chosen = new ArrayList<>();
        List<String> restarted = new ArrayList<>();
        runs.forEach((id, all) -> {
            List<List<Part>> begun =
                    all.stream().filter(run -> run.get(0).hasRun()).toList();
            List<Part> last = begun.isEmpty() ? all.get(0) : begun.get(begun.size() - 1);
            // Of earlier runs only a node's failure counts: Slurm reuses ids, so another may be another job's.
            List<Part> failed = state(last).matches("FAILED|TIMEOUT")
                    ? last
                    : begun.stream()
                            .filter(run -> state(run).equals("NODE_FAIL"))
                            .reduce((older, newer) -> newer)
                            .orElse(last);
            if (!failed.equals(last)) {
                restarted.add(id);
            }
            chosen.addAll(failed);
        });
        if (!restarted.isEmpty()) {
            warn.accept(
                    "job " + Text.some(restarted)
                            + " was restarted after a node's failure. This is the run that failed; for the later one, give its hosts with --nodes");
        }
        return chosen;
    }

    private static String state(List<Part> run) {
        return run.get(run.size() - 1).state;
    }

    Optional<List<JobHosts>> running() {
        Optional<ProgramRun> answer =
                commands.apply(List.of("squeue", "-a", "-h", "-t", "RUNNING,SUSPENDED,CONFIGURING", "-o", "%i|%N"));
        if (answer.filter(failed -> failed.status() != 0).isPresent()) {
            throw new IbException("squeue failed: " + complaint(answer));
        }
        if (answer.isEmpty() && isConfigured) {
            throw new IbException(
                    "this host has Slurm's configuration, but squeue is not on the PATH or cannot be run");
        }
        return answer.map(any -> lines(answer, "\\n")
                .map(line -> line.split("\\|", 2))
                .filter(cells -> cells.length == 2)
                .map(cells -> new JobHosts(HostList.expand(cells[1]), Text.printable(cells[0]), null))
                .toList());
    }

    /** Of a job that the controller has forgotten, only the default name is known. */
    List<String> outputFiles(String id) {
        List<String> named = lines(commands.apply(List.of("scontrol", "show", "job", id)), "\\n")
                .filter(line -> line.matches("Std(Out|Err)=/.*"))
                .map(line -> line.substring(line.indexOf('=') + 1))
                .distinct()
                .toList();
        return !named.isEmpty()
                ? named
                : lines(commands.apply(List.of("sacct", "-j", id, "-X", "-n", "-P", "-o", "JobID,WorkDir")), "\\n")
                        .map(line -> line.split("\\|", 2))
                        .filter(cells -> cells.length == 2 && isJobId(cells[0]) && cells[1].startsWith("/"))
                        .map(cells -> cells[1] + "/slurm-" + cells[0] + ".out")
                        .distinct()
                        .toList();
    }

    private static Stream<String> lines(Optional<ProgramRun> answer, String separator) {
        return answer.filter(each -> each.status() == 0).stream()
                .flatMap(each -> Stream.of(each.out().split(separator, -1)))
                .map(String::strip);
    }

    private static String complaint(Optional<ProgramRun> answer) {
        return answer.map(each ->
                        each.err().lines().reduce((earlier, later) -> later).orElse("no such job"))
                .orElse("not installed");
    }

    /** A running job's EndTime is its limit. */
    private static Part shown(String text) {
        Instant end = time(field(text, "EndTime"));
        return new Part(
                "",
                field(text, "JobState"),
                field(text, "JobState").equals("COMPLETING") && !allocated(text).isEmpty()
                        ? allocated(text)
                        : field(text, "NodeList"),
                time(field(text, "StartTime")),
                field(text, "JobState").matches("RUNNING|SUSPENDED") ? null : end);
    }

    /** The hosts in the details, which stay while those that have cleaned up leave the NodeList. */
    private static String allocated(String text) {
        return ALLOCATED.matcher(text).results().map(line -> line.group(1)).collect(Collectors.joining(","));
    }

    /** The first line has the job's name, which may look like any field. */
    private static String field(String text, String name) {
        Matcher field = Pattern.compile("\\s" + name + "=(\\S*)").matcher(text);
        return field.find(Math.max(0, text.indexOf('\n'))) ? field.group(1) : "";
    }

    /** Null for Unknown, None and the like. */
    private static @Nullable Instant time(String text) {
        try {
            return text.matches("\\d{1,12}")
                    ? Instant.ofEpochSecond(Long.parseLong(text))
                    : LocalDateTime.parse(text).atZone(ZoneId.systemDefault()).toInstant();
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static Optional<ProgramRun> run(List<String> command, Map<String, String> environment) {
        // Java would look on its own PATH.
        Optional<File> program = Stream.of(
                        environment.getOrDefault("PATH", "/usr/bin:/bin").split(":", -1))
                .map(folder -> new File(folder, command.get(0)))
                .filter(file -> file.isFile() && file.canExecute())
                .findFirst();
        if (program.isEmpty()) {
            return Optional.empty();
        }
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command));
        builder.command().set(0, program.orElseThrow().getPath());
        builder.environment().clear();
        builder.environment().putAll(environment);
        // A user's own defaults would change the output.
        builder.environment().keySet().removeIf(name -> name.matches("(SQUEUE|SACCT)_.*"));
        builder.environment().put("SLURM_TIME_FORMAT", "%s");
        try {
            return Optional.of(ProgramRun.of(builder, "", Duration.ofSeconds(SECONDS_TO_ANSWER)));
        } catch (IOException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IbException("Interrupted", e);
        } catch (TimeoutException e) {
            throw new IbException(
                    command.get(0) + " gave no answer within " + SECONDS_TO_ANSWER
                            + " s; is Slurm's controller running?",
                    e);
        }
    }
}
