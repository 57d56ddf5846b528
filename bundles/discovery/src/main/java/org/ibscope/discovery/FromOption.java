package org.ibscope.discovery;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --from}, as a picocli mixin for a {@link ScanCommand} that can work on a saved fabric too. */
public final class FromOption {
    @Option(
            names = "--from",
            paramLabel = "FILE",
            description =
                    "Read a saved fabric in place of the live one: a snapshot, or what ibnetdiscover, ibdiagnet or iblinkinfo saved.")
    private @Nullable String file;

    /** Null for the live fabric. */
    public @Nullable String file() {
        return file;
    }
}
