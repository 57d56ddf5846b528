package org.ibscope.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServiceSetupTest {
    @TempDir
    Path folder;

    private ClientRequest request(String line) {
        return new ClientRequest(
                folder, "", "1", FileView.describe(FileView.facts()), Map.of(), List.of(line.split(" ")));
    }

    private ServiceSetup service(String line) throws IOException, LaunchException {
        TestInstallation home = TestInstallation.in(folder);
        return new ServiceSetup(
                folder,
                folder.resolve("deploy"),
                Profile.find(home.catalog(), home.profile("*")),
                request(line).options().properties);
    }

    private Optional<String> obstacle(ServiceSetup service, String line) throws LaunchException {
        return service.obstacle(request(line), request(line).options());
    }

    @Test
    void aRequestForAnotherSetupIsNotTaken() throws IOException, LaunchException {
        ServiceSetup service = service("serve");
        assertThat(obstacle(service, "--profile ./site.profile --deploy deploy check"))
                .isEmpty();
        assertThat(obstacle(service, "--demo check")).contains("has another fabric");
        assertThat(obstacle(service, "--profile readonly check")).contains("has another profile");
        assertThat(obstacle(service, "--deploy other check")).contains("has another deploy folder");
    }

    @Test
    void aTopologyThatWasEditedIsAnotherFabric() throws IOException, LaunchException {
        Path net = Files.writeString(folder.resolve("net"), "one");
        ServiceSetup service = service("--sim " + net + " serve");
        assertThat(obstacle(service, "--sim net check")).isEmpty();
        Files.writeString(net, "another");
        assertThat(obstacle(service, "--sim net check")).contains("has another fabric");
    }

    @Test
    void aCommandForASimulatedServiceNeverFallsBackToTheRealFabric() throws IOException, LaunchException {
        ServiceSetup service = service("--demo serve");
        assertThat(service.canRunAlone(request("ibportstate").options())).isFalse();
        assertThat(service.canRunAlone(request("--demo ibportstate").options())).isTrue();
    }
}
