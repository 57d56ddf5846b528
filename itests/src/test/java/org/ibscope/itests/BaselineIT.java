package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.service.diff.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the API to the last release. -Dbaseline.from=HOME takes the baseline anew from an installation. */
class BaselineIT {
    private static final Path BASELINE = Outcome.ROOT.resolve("itests/baseline/api-tree.txt");
    static final Path VENDOR_JAR = Outcome.ROOT.resolve("itests/baseline/vendor-1.0.0/vendor-1.0.0.jar");

    @BeforeAll
    static void renewIfAsked() throws Exception {
        String home = System.getProperty("baseline.from");
        if (home != null) {
            ApiBaseline.ofInstallation(Path.of(home)).write(BASELINE);
        }
    }

    @Test
    void eachPackagesVersionRisesWithItsChanges() throws Exception {
        assertThat(ApiBaseline.ofInstallation(Outcome.HOME).faultsAfter(ApiBaseline.read(BASELINE)))
                .isEmpty();
    }

    @Test
    void anAdditionNeedsANewVersionAndARemovalIsABreak() throws Exception {
        ApiBaseline whole = ApiBaseline.read(BASELINE), less = ApiBaseline.read(BASELINE);
        Tree.Data api = less.packages().get("org.ibscope.mad");
        api.children = Arrays.stream(api.children)
                .filter(type -> !type.name.equals("org.ibscope.mad.Lid"))
                .toArray(Tree.Data[]::new);
        assertThat(whole.faultsAfter(less)).singleElement().asString().contains("needs @Version", "ADDED", "Lid");
        assertThat(less.faultsAfter(whole)).singleElement().asString().contains("breaks", "REMOVED", "Lid");
    }

    @Test
    void aVendorsJarCompiledAgainstTheFirstReleaseRuns(@TempDir Path deploy) throws IOException {
        Files.copy(VENDOR_JAR, deploy.resolve("vendor.jar"));
        Path snapshot = deploy.resolve("snapshot.json");
        assertThat(run(deploy, "old-ports", 1).expect(0).out()).matches("[0-9]+ ports\n");
        assertThat(run(deploy, "query", "OldNodeInfo", 1).expect(0).out()).startsWith("NumPorts:");
        run(deploy, "snapshot", snapshot).expect(0);
        for (Outcome check :
                List.of(run(deploy, "check", "--json"), run(deploy, "check", "--json", "--from", snapshot))) {
            assertThat(check.expect(1).json().findValuesAsText("message")).contains("the local adapter has 1 port");
        }
        run(deploy, "bundles").expect(0);
    }

    private static Outcome run(Path deploy, Object... words) {
        return Outcome.ibscope(Stream.concat(Stream.of("--demo", "--deploy", deploy), Stream.of(words))
                .toArray());
    }
}
