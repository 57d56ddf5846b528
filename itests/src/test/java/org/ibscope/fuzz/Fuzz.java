package org.ibscope.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What itests/fuzz/run starts: Jazzer's entry points, and a main that lists the targets or writes one's seeds. */
public final class Fuzz {
    private static final Target TARGET = Target.ALL.get(System.getProperty("target", ""));

    private Fuzz() {}

    public static void main(String[] arguments) throws IOException {
        if (TARGET == null) {
            System.err.println("The targets are: " + String.join(" ", Target.ALL.keySet()));
            System.exit(2);
        }
        List<byte[]> seeds = TARGET.seeds().get().toList();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Path.of(arguments[0], "seed-" + i), seeds.get(i));
        }
    }

    public static void fuzzerInitialize() {
        // Or the first input would be blamed for the time that the samples take.
        Samples.live();
    }

    public static void fuzzerTestOneInput(byte[] input) {
        TARGET.take(input);
    }
}
