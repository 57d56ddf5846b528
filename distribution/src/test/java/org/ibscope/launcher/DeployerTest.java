package org.ibscope.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.felix.framework.FrameworkFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;

class DeployerTest {
    @TempDir
    Path folder;

    private final BundleProblems problems = new BundleProblems();
    private Framework felix;
    private Deployer deployer;

    @BeforeEach
    void startWithALibraryAndItsUser(@TempDir Path storage) throws Exception {
        felix = new FrameworkFactory().newFramework(Map.of(Constants.FRAMEWORK_STORAGE, storage.toString()));
        felix.start();
        deployer = new Deployer(felix.getBundleContext(), folder, problems);
        library(1).write(folder.resolve("library.jar"));
        new TestJar("user").header("Import-Package", "com.acme").write(folder.resolve("user.jar"));
        assertThat(running()).containsExactly("library 1", "user 0");
    }

    @AfterEach
    void stop() throws Exception {
        felix.stop();
        felix.waitForStop(0);
    }

    private static TestJar library(int version) {
        return new TestJar("library").header("Bundle-Version", "" + version).header("Export-Package", "com.acme");
    }

    /** After a look at the folder. */
    private List<String> running() {
        deployer.load(jar -> true);
        return Arrays.stream(felix.getBundleContext().getBundles())
                .filter(bundle -> bundle.getBundleId() > 0 && bundle.getState() == Bundle.ACTIVE)
                .map(bundle ->
                        bundle.getSymbolicName() + " " + bundle.getVersion().getMajor())
                .sorted()
                .toList();
    }

    @Test
    void anUpdateThatLacksAnImportIsUndoneUntilThatArrives() throws IOException {
        library(2).header("Import-Package", "com.other").write(folder.resolve("library.jar"));
        assertThat(running()).containsExactly("library 1", "user 0");
        assertThat(problems.get().values()).singleElement().asString().contains("was undone", "com.other");

        new TestJar("other").header("Export-Package", "com.other").write(folder.resolve("other.jar"));
        assertThat(running()).containsExactly("library 2", "other 0", "user 0");
        assertThat(problems.get()).isEmpty();
    }

    @Test
    void aDamagedUpdateIsUndoneAndRemovingItRemovesTheBundle() throws IOException {
        Files.writeString(folder.resolve("library.jar"), "not a jar");
        assertThat(running()).containsExactly("library 1", "user 0");
        Files.delete(folder.resolve("library.jar"));
        assertThat(running()).isEmpty();
    }

    @Test
    void anUpdateUnderAnotherFileNameIsUndoneToo() throws IOException {
        Files.delete(folder.resolve("library.jar"));
        library(2).header("Bundle-Activator", "com.acme.Missing").write(folder.resolve("library-2.jar"));
        assertThat(running()).containsExactly("library 1", "user 0");
    }
}
