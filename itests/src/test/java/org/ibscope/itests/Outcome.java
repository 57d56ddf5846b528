package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a command ended. The static methods run one as a process; {@link InProcess} is quicker where that is not needed. */
record Outcome(int status, String out, String err) {
    static final Path ROOT = Path.of(System.getProperty("root")).normalize();
    static final Path HOME = ROOT.resolve("distribution/target/ibscope");
    static final String IBSCOPE = HOME.resolve("bin/ibscope").toString();
    static final int LIMIT_MINUTES = 5;

    static Outcome ibscope(Object... arguments) {
        return run(
                Map.of(),
                Stream.concat(Stream.of(IBSCOPE), Arrays.stream(arguments)).toArray());
    }

    /** Prepares a process that has none of the caller's settings for ibscope, and keeps its files out of the user's home. */
    static ProcessBuilder process(Map<String, String> environment, Object... command) {
        ProcessBuilder builder = new ProcessBuilder(
                        Arrays.stream(command).map(String::valueOf).toList())
                .directory(scratchFolder().toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("IBSCOPE_"));
        builder.environment().put("IBSCOPE_STATE", builder.directory().toString());
        // All runs use one cache, so that the class-data archive is made once.
        builder.environment()
                .put("IBSCOPE_CACHE", ROOT.resolve("itests/target/cache").toString());
        builder.environment().putAll(environment);
        return builder;
    }

    /** Runs a command to its end, in a scratch folder. */
    static Outcome run(Map<String, String> environment, Object... command) {
        try {
            ProcessBuilder builder = process(environment, command);
            Path scratch = builder.directory().toPath();
            Process process = builder.redirectOutput(scratch.resolve("out").toFile())
                    .redirectError(scratch.resolve("err").toFile())
                    .start();
            process.getOutputStream().close();
            if (!process.waitFor(LIMIT_MINUTES, TimeUnit.MINUTES)) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
                throw new AssertionError("did not end: " + builder.command());
            }
            return new Outcome(
                            process.exitValue(),
                            Files.readString(scratch.resolve("out")),
                            Files.readString(scratch.resolve("err")))
                    .withoutStackTrace();
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static Path scratchFolder() {
        try {
            return Files.createTempDirectory(Files.createDirectories(ROOT.resolve("itests/target/runs")), "run");
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    /** Fails if there is one: whatever goes wrong, a user is to get a message. */
    Outcome withoutStackTrace() {
        assertThat(err).as("a stack trace").doesNotContain("\tat ");
        return this;
    }

    Outcome expect(int expected) {
        assertThat(status)
                .as("the exit status, after: %s%s", out.substring(0, Math.min(3000, out.length())), err)
                .isEqualTo(expected);
        return this;
    }

    JsonNode json() {
        try {
            return new ObjectMapper().readTree(out);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    /** Each finding of {@code check --json}, as its check and its ports: "link-width leaf0:4 node03:1". */
    List<String> findings() {
        return json().get("findings")
                .valueStream()
                .map(finding -> finding.get("check").asText()
                        + finding.get("ports")
                                .valueStream()
                                .map(port ->
                                        " " + port.get("description").asText().split(" ")[0] + ":" + port.get("port"))
                                .collect(Collectors.joining()))
                .toList();
    }

    /** What {@code topology --json} holds, counted by type of node and by rate of cable. */
    Map<String, Long> census() {
        JsonNode json = json();
        return Stream.concat(
                        json.get("nodes")
                                .valueStream()
                                .map(node -> node.get("type").asText()),
                        json.get("links")
                                .valueStream()
                                .map(link -> link.get("width").asText()
                                        + link.get("speed").asText()))
                .collect(Collectors.groupingBy(kind -> kind, Collectors.counting()));
    }
}
