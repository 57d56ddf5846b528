package org.ibscope.support.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibscope.command.Invocation;
import org.ibscope.mad.MadException;
import org.ibscope.util.IbException;
import org.ibscope.util.UserFiles;

/**
 * Runs commands on a bundle's recording, in a process that has never seen the site's names or state. So what they write
 * cannot hold any, whatever a collector saves.
 */
record BundleReplay(Path folder, Invocation call) {
    static final String RECORDING = "recording.pcapng";

    /** What follows "ibscope", for whoever has unpacked the bundle. */
    List<String> words(String command, Map<String, List<String>> options) {
        List<String> words = new ArrayList<>(List.of("--replay", RECORDING));
        call.setting("source").ifPresent(source -> words.addAll(List.of("--source", source)));
        words.add(command);
        options.forEach((name, values) ->
                values.forEach(value -> words.addAll(option((name.length() == 1 ? "-" : "--") + name, value))));
        return words;
    }

    static List<String> option(String name, String value) {
        return value.isEmpty()
                ? List.of(name)
                : name.startsWith("--") ? List.of(name + "=" + value) : List.of(name, value);
    }

    /** Returns its output, which is empty if it failed. */
    String run(List<String> words, String last) {
        List<String> command =
                new ArrayList<>(List.of(Path.of(System.getProperty("ibscope.home", "."), "bin", "ibscope")
                        .toAbsolutePath()
                        .toString()));
        for (String name : List.of("profile", "deploy")) {
            call.setting(name)
                    .ifPresent(value -> command.add("--" + name + "="
                            + (Files.exists(call.path(value)) ? call.path(value).toAbsolutePath() : value)));
        }
        command.addAll(Stream.concat(words.stream(), Stream.of(last)).toList());
        Path out = folder.resolveSibling("out"), err = folder.resolveSibling("err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        // Messages may name its state folder, and this one's path is known.
        builder.environment().put("TMPDIR", String.valueOf(folder.getParent()));
        try {
            Process process = builder.start();
            try {
                process.waitFor();
            } finally {
                process.destroy();
            }
            String text = Files.readString(out);
            if (text.isEmpty() && Files.notExists(folder.resolve(last))) {
                call.warn("the replay failed: " + Files.readString(err).strip());
            }
            return text.replace(folder + "/", "").replace(folder.getParent() + "/", "");
        } catch (IOException e) {
            throw new IbException("cannot run " + command.get(0) + ": " + UserFiles.cause(e), e);
        } catch (InterruptedException e) {
            throw MadException.interrupted();
        }
    }
}
