package org.ibscope.command;

import org.ibscope.mad.SessionOptions;
import org.ibscope.util.Numbers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that scans the fabric, as a picocli mixin. */
public final class ScanOptions {
    @Option(names = "--node-name-map", paramLabel = "FILE", description = "Take the names of nodes from this file.")
    private @Nullable String nameMap;

    @Option(
            names = {"-o", "--outstanding_smps"},
            paramLabel = "N",
            description =
                    "Keep at most N SMPs in flight. It can only lower the profile's limit, which is 8 by default.")
    private String maxSmps = "0";

    /** The file given with {@code --node-name-map}, or null. */
    public @Nullable String nameMap() {
        return nameMap;
    }

    /** Applies {@code -o}. */
    public SessionOptions limit(SessionOptions options) {
        return options.withMaxSmps(Numbers.parseInt("-o", maxSmps, 0, Integer.MAX_VALUE));
    }
}
