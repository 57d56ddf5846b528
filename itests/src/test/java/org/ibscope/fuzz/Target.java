package org.ibscope.fuzz;

import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ibscope.util.InputException;

/** One thing to fuzz. Any exception out of {@code reader} but an InputException is a finding. */
record Target(Supplier<Stream<byte[]>> seeds, Consumer<byte[]> reader) {
    /** By name. */
    static final SortedMap<String, Target> ALL = new TreeMap<>();

    static {
        ALL.putAll(FabricTargets.all());
        ALL.putAll(SettingTargets.all());
        ALL.putAll(ReplyTargets.all());
        Stream.of("topology", "topology-json", "snapshot", "routes")
                .forEach(name -> ALL.put(name + "-edits", Edits.of(ALL.get(name))));
    }

    /** A reader of the file named {@code input}. */
    static Target ofFile(Supplier<Stream<byte[]>> seeds, Consumer<Path> reader) {
        return new Target(seeds, bytes -> reader.accept(Samples.write("input", bytes)));
    }

    /** One of several uses of a file, by its length: all of them for each input would be too slow. */
    static String oneOf(Path file, String... lines) {
        return lines[(int) (file.toFile().length() % lines.length)];
    }

    void take(byte[] input) {
        try {
            reader.accept(input);
        } catch (InputException refusal) {
            if (String.valueOf(refusal.getMessage()).endsWith("null")) {
                throw new AssertionError("a refusal that names no cause", refusal);
            }
        }
    }
}
