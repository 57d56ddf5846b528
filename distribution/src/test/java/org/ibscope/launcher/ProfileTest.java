package org.ibscope.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileTest {
    private static final String TEXT =
            "\ufeff# ours\r\nVersion = 1\r\n\r\nBundles = DISCOVERY; Health\r\nWrites = FALSE\r\n";

    private TestInstallation site;

    @BeforeEach
    void install(@TempDir Path home) throws IOException {
        site = TestInstallation.in(home);
    }

    private Profile read(String text, String charset) throws IOException, LaunchException {
        return Profile.find(
                site.catalog(),
                Files.write(site.home().resolve("p"), text.getBytes(charset)).toString());
    }

    @Test
    void itMayNameAThirdPartysBundleWhichMustThenBeThere() throws IOException, LaunchException {
        String file = site.profile("com.acme.Fans");
        assertThatThrownBy(() -> Profile.find(site.catalog(), file))
                .hasMessageContaining("there is no bundle 'com.acme.fans'");
        new TestJar("com.acme.Fans").write(site.deploy("fans.jar"));
        assertThat(Profile.find(site.catalog(), file).bundles)
                .extracting(BundleInfo::name)
                .containsExactlyInAnyOrder("core-mad", "com.acme.Fans");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void isReadAsPeopleSaveIt(String charset) throws IOException, LaunchException {
        Profile profile = read(TEXT, charset);
        assertThat(profile.bundles)
                .extracting(BundleInfo::name)
                .containsExactlyInAnyOrder("core-mad", "discovery", "health", "cabling");
        assertThat(profile.properties).isEqualTo(Map.of("ibscope.writes", "false"));
    }

    @Test
    void aRefusalNamesItsCause() {
        assertThatThrownBy(() -> read(TEXT.substring(1), "UTF-16LE")).hasMessageContaining("without a byte order mark");
        assertThatThrownBy(() -> read("#".repeat(70_000), "UTF-8")).hasMessageContaining("larger than 64 KiB");
        assertThatThrownBy(() -> Profile.find(site.catalog(), "/dev/zero"))
                .hasMessageContaining("must be a plain file");
    }
}
