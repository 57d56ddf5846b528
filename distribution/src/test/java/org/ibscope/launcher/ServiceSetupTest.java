package org.ibscope.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServiceSetupTest {
    @TempDir
    Path folder;

    private static GlobalOptions options(String line, String... variables) throws LaunchException {
        Map<String, String> environment =
                new HashMap<>(Map.of("TZ", System.getenv().getOrDefault("TZ", "")));
        Stream.of(variables).forEach(variable -> environment.put(variable.split("=", 2)[0], variable.split("=", 2)[1]));
        return new GlobalOptions(List.of(line.split(" ")), environment, "");
    }

    /** Its profile is the installation's default. */
    private ServiceSetup service(String line, String... variables) throws IOException, LaunchException {
        TestInstallation home = TestInstallation.in(folder);
        Files.writeString(folder.resolve("lib/launcher.jar"), "1");
        Files.createDirectory(folder.resolve("bin"));
        Files.createDirectory(folder.resolve("deploy"));
        Files.createLink(
                Files.createDirectory(folder.resolve("profiles")).resolve("default.profile"),
                Path.of(home.profile("*")));
        GlobalOptions options = options(line, variables);
        options.properties.putAll(StateFolders.properties("/state", options.simulated));
        ServiceSetup setup = new ServiceSetup(
                folder, folder.resolve("deploy"), Profile.find(home.catalog(), null), options.properties);
        setup.watchesThrough("mlx5_1", 2);
        return setup;
    }

    private Optional<String> obstacle(ServiceSetup service, String line, String... variables) throws LaunchException {
        return service.obstacle(options(line, variables), folder, folder.resolve("bin/ibscope"), false);
    }

    @Test
    void aRequestForAnotherSetupIsNotTaken() throws IOException, LaunchException {
        ServiceSetup service = service("serve");
        assertThat(obstacle(service, "--profile ./site.profile --deploy deploy check"))
                .isEmpty();
        assertThat(obstacle(service, "--demo check")).contains("has another fabric");
        assertThat(obstacle(service, "--profile readonly check")).contains("has another profile");
        assertThat(obstacle(service, "--deploy other check")).contains("has another deploy folder");
        assertThat(obstacle(service, "--socket s events", "IBSCOPE_STATE=.")).contains("has another state folder");
        assertThat(obstacle(service, "--socket s smpquery", "IBSCOPE_STATE=.")).isEmpty();
    }

    @Test
    void aServiceThatWasOnlyFoundMustGiveWhatARunOfItsOwnWould() throws IOException, LaunchException {
        ServiceSetup service = service("serve");
        assertThat(obstacle(service, "check")).isEmpty();
        assertThat(obstacle(service, "check", "TZ=Pacific/Chatham")).contains("has another time zone");
        assertThat(obstacle(service, "check", "IBSCOPE_JAVA_OPTS=-Xmx99g")).contains("has another limit on memory");
        Files.delete(folder.resolve("profiles/default.profile"));
        assertThat(obstacle(service, "check")).contains("has another profile");
        Files.writeString(folder.resolve("lib/launcher.jar"), "upgraded");
        assertThat(obstacle(service, "check")).contains("is of another release or installation");
        assertThat(obstacle(service, "--socket s check", "TZ=Pacific/Chatham")).isEmpty();
    }

    @Test
    void aRunThatRecordsGetsTheServicesKeysAndTimeout() throws IOException, LaunchException {
        ServiceSetup service = service("--keys /keys --timeout 50 serve");
        assertThat(Handover.decode(
                        service.handover(options("--record run check")).encode()))
                .isEqualTo(new Handover(
                        "mlx5_1", "2", "/state", Map.of("ibscope.keys", "/keys", "ibscope.timeout", "50")));
    }

    @Test
    void aCommandThatRunsAloneKeepsTheServicesPortAndState() throws IOException, LaunchException {
        ServiceSetup service = service("serve");
        assertThat(Handover.decode(service.handover(options("ibportstate")).encode()))
                .isEqualTo(new Handover("mlx5_1", "2", "/state"));
        assertThat(service.handover(options("ibportstate", "IBSCOPE_STATE=/own")))
                .isEqualTo(new Handover("mlx5_1", "2", ""));
        assertThat(service.handover(options("--demo ibportstate"))).isEqualTo(Handover.NOTHING);
    }

    @Test
    void aClientIsNeverTakenForTheUserWhoStartedTheService() throws IOException, LaunchException {
        ServiceSetup service = service("serve", "SUDO_USER=alice");
        assertThat(service.settings(options("isolate"), folder)).containsEntry("ibscope.user", "");
        assertThat(service.settings(options("isolate", "SUDO_USER=bob"), folder))
                .containsEntry("ibscope.user", "bob");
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
        assertThat(service.canRunAlone(options("--socket s ibportstate"))).isFalse();
        assertThat(service.canRunAlone(options("--socket s --demo ibportstate")))
                .isTrue();
        // Nor does a command for the real fabric land in a simulator that it has merely found.
        assertThat(obstacle(service, "ibportstate")).contains("has another fabric");
    }
}
