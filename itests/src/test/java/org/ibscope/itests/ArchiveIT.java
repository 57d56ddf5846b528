package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The class-data archive. It is one story, since making an archive takes seconds. */
class ArchiveIT {
    @TempDir
    Path folder;

    private Path cache() {
        return folder.resolve("the caches/ibscope");
    }

    private Outcome run(String javaOptions, String script) {
        return Outcome.run(
                        Map.of("IBSCOPE_CACHE", cache().toString(), "IBSCOPE_JAVA_OPTS", javaOptions),
                        "sh",
                        "-c",
                        script,
                        folder.resolve("home/bin/ibscope"))
                .expect(0);
    }

    private boolean usesArchive() {
        return run("-Xlog:class+load", "\"$0\" --version").out().contains("launcher.Main source: shared objects file");
    }

    private List<String> files() throws IOException {
        try (Stream<Path> files = Files.walk(cache(), 2)) {
            return files.skip(1)
                    .map(file -> String.valueOf(file.getFileName()).replaceAll("\\d+", "N"))
                    .toList();
        }
    }

    private void awaitMaker() {
        run(
                "",
                "for i in $(seq 900); do sleep 0.2; set -- \"$IBSCOPE_CACHE\"/*; [ -e \"$1/top.jsa\" ] && [ ! -e \"$1/work\" ] && exit; done; exit 1");
    }

    @Test
    void isMadeOnceAndUsedOnlyWhileItIsPrivateAndFresh() throws IOException {
        Outcome.run(Map.of(), "cp", "-a", Outcome.HOME, folder.resolve("home")).expect(0);
        Outcome crowd = run("", "for i in $(seq 6); do \"$0\" --version & done; wait");
        assertThat(crowd.out().lines()).hasSize(6).allMatch(line -> line.startsWith("ibscope "));
        assertThat(crowd.err()).isEmpty();
        awaitMaker();
        assertThat(files()).containsExactlyInAnyOrder("classes-N-N", "base.jsa", "client.jsa", "top.jsa");
        assertThat(run("-Xlog:class+load", "\"$0\" --demo ibswitches").out())
                .contains(
                        "picocli.CommandLine source: shared objects file",
                        "NodeListCommand source: shared objects file",
                        "ReusedParser source: shared objects file");

        assertThat(run("-Xlog:class+load", "TZ=IST-5:30 \"$0\" --version").out())
                .as("in another time zone")
                .contains("launcher.Main source: shared objects file");

        // So large a heap cannot use the archive.
        Outcome unsuited = run("-Xmx40g", "\"$0\" --version");
        assertThat(unsuited.out() + unsuited.err()).hasLineCount(1);

        Path above = cache().resolveSibling(".");
        Files.setPosixFilePermissions(above, PosixFilePermissions.fromString("rwxrwx---"));
        assertThat(usesArchive()).isFalse();
        Files.setPosixFilePermissions(above, PosixFilePermissions.fromString("rwx------"));
        assertThat(usesArchive()).isTrue();

        // Java would not notice this one by itself. A file in the new archive's place keeps that from being made.
        Files.setLastModifiedTime(folder.resolve("home/bundles/pma.jar"), FileTime.fromMillis(0));
        run(
                "",
                "java=${JAVA_HOME:+$JAVA_HOME/bin/}java home=$(readlink -f \"${0%/*/*}\"); . \"$home/lib/archive.sh\"; umask 077; fingerprint; : >\"$IBSCOPE_CACHE/$key\"");
        assertThat(usesArchive()).isFalse();
    }
}
