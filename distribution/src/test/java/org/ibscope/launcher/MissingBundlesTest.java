package org.ibscope.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a command and a package say about bundles that a site has left out. */
class MissingBundlesTest {
    private TestInstallation site;

    @BeforeEach
    void install(@TempDir Path home) throws IOException {
        site = TestInstallation.in(home);
    }

    private String hint(String bundles, String command) throws Exception {
        Catalog catalog = site.catalog();
        return MissingBundles.hints(catalog, Profile.find(catalog, site.profile(bundles)), command)
                .get("ibscope.provider." + command);
    }

    private Set<Path> pack(String bundles, Path... extras) throws Exception {
        return new PackageContents(site.catalog(), null)
                .apply(Optional.of(site.profile(bundles)), List.of(extras))
                .keySet();
    }

    @Test
    void aCommandNamesItsBundleEvenWhenTheJarIsGone() throws Exception {
        Files.delete(site.home().resolve("bundles/health.jar"));
        assertThat(hint("discovery", "check")).contains("the bundle health provides it", "leaves that out");
        assertThat(hint("*", "check")).contains("this installation lacks it");
        assertThatThrownBy(() -> pack("*")).hasMessage("this installation lacks the bundle health");
    }

    @Test
    void aCommandNamesWhatItsBundleNeeds() throws Exception {
        assertThat(hint("cabling", "cables")).contains("needs discovery, health, which this site left out");
    }

    @Test
    void aPackageThatWouldNotWorkIsRefused() throws Exception {
        assertThatThrownBy(() -> pack("health")).hasMessageContaining("health needs discovery");
        Path jar = new TestJar("acme")
                .command("fans", "Discovery")
                .write(site.home().resolve("acme.jar"));
        assertThatThrownBy(() -> pack("core-mad", jar)).hasMessageContaining("acme needs discovery");
    }

    @Test
    void aPackageTakesFromTheDeployFolderWhatItsProfileNames() throws Exception {
        new TestJar("acme").write(site.deploy("a.jar"));
        new TestJar("other").write(site.deploy("b.jar"));
        assertThat(pack("discovery acme"))
                .map(Path::toString)
                .contains("deploy/a.jar", "bundles/discovery.jar", BundleIndex.FILE, "profiles/default.profile")
                .doesNotContain("deploy/b.jar", "bundles/health.jar", "bundles/shell/gogo.jar");
    }
}
