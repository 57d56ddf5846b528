package org.ibscope.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartPlanTest {
    private TestInstallation site;

    @BeforeEach
    void install(@TempDir Path home) throws IOException {
        site = TestInstallation.in(home);
    }

    private StartPlan plan(String command) throws Exception {
        Catalog catalog = site.catalog();
        return StartPlan.forCommand(catalog, Profile.find(catalog, site.profile("*")), command, "sim");
    }

    private List<String> started(String command) throws Exception {
        StartPlan plan = plan(command);
        return plan.bundles().stream()
                .filter(plan::starts)
                .map(BundleInfo::name)
                .toList();
    }

    @Test
    void aCommandGetsTheProvidersOfWhatItReferencesAndTheTransportInUse() throws Exception {
        assertThat(started("scan")).containsExactly("core-mad", "discovery", "json", "transport-sim");
        assertThat(started("check"))
                .containsExactly("cabling", "core-mad", "discovery", "health", "json", "transport-sim");
    }

    @Test
    void aBundleThatOnlySuppliesPackagesIsNotStarted() throws Exception {
        assertThat(plan("cables").bundles()).extracting(BundleInfo::name).contains("health");
        assertThat(started("cables")).containsExactly("cabling", "core-mad", "json");
    }

    @Test
    void whatIsKeptApartStartsTogetherAndOnlyWhenNeeded() throws Exception {
        assertThat(started("shell")).contains("shell", "gogo", "health");
        assertThat(started("bundles")).contains("shell", "gogo", "health");
        assertThat(started("unknown")).contains("health").doesNotContain("shell", "gogo");
    }

    @Test
    void aVendorsJarIsLoadedOnlyForTheCommandsThatReachIt() throws Exception {
        Path jar = new TestJar("acme").service("Check").command("fans", "Mad").write(site.deploy("a.jar"));
        assertThat(plan("scan").loads(jar)).isFalse();
        assertThat(plan("check").loads(jar)).isTrue();
        assertThat(started("fans")).containsExactly("core-mad", "json", "transport-sim", "acme");
    }

    @Test
    void aVendorsImmediateComponentAlwaysRuns() throws Exception {
        new TestJar("acme").component("", "Discovery").write(site.deploy("a.jar"));
        assertThat(started("cables")).contains("acme", "discovery").doesNotContain("health");
    }

    @ParameterizedTest
    @CsvSource({
        "Bundle-Activator, com.acme.Start",
        "DynamicImport-Package, *",
        "Require-Bundle, json",
        "Require-Capability, acme.licence",
        "Import-Package, com.nowhere"
    })
    void aJarWhoseNeedsAreUnknownGetsEverything(String header, String value) throws Exception {
        new TestJar("acme").header(header, value).write(site.deploy("a.jar"));
        assertThat(started("scan")).contains("acme", "health");
    }

    @Test
    void soDoesADamagedJarAndOneThatCanLookUpServices() throws Exception {
        new TestJar("acme")
                .command("fans")
                .header("Import-Package", "org.osgi.framework")
                .write(site.deploy("a.jar"));
        assertThat(plan("fans").isComplete()).isTrue();
        assertThat(plan("scan").isComplete()).isFalse();
        assertThat(plan("scan").loads(site.deploy("a.jar"))).isFalse();
        Files.writeString(site.deploy("a.jar"), "not a jar");
        assertThat(plan("scan").loads(site.deploy("a.jar"))).isTrue();
    }

    @Test
    void anActivatorThatDeclaresItsCommandsIsTakenAtItsWord() throws Exception {
        new TestJar("acme")
                .header("Bundle-Activator", "com.acme.Start")
                .header("Provide-Capability", "ibscope.command;ibscope.command=fans")
                .header("Require-Capability", "osgi.service;filter:=\"(objectClass=Discovery)\";effective:=active")
                .write(site.deploy("a.jar"));
        assertThat(started("scan")).doesNotContain("acme");
        assertThat(started("fans")).contains("acme", "discovery").doesNotContain("health");
    }

    @Test
    void aJarThatTheIndexDoesNotMatchIsReadItself() throws Exception {
        TestJar.own("cabling").service("Probe").write(site.home().resolve("bundles/cabling.jar"));
        TestJar.own("new").command("new", "Discovery").write(site.home().resolve("bundles/new.jar"));
        assertThat(started("new")).contains("new", "discovery", "cabling").doesNotContain("health");
    }

    @Test
    void aDamagedIndexIsNamed() throws Exception {
        Files.writeString(site.home().resolve(BundleIndex.FILE), "rubbish");
        assertThatThrownBy(site::catalog).hasMessageContaining("index is damaged");
    }
}
