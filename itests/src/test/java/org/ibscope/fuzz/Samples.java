package org.ibscope.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.file.TopologyFile;
import org.ibscope.mellanox.internal.MellanoxAgent;
import org.ibscope.mirror.internal.MirrorAgent;
import org.ibscope.sim.internal.SimTransport;
import org.ibscope.util.UserFiles;

/** A folder with one small fabric in each form that ibscope saves. They are the seeds, and the files beside the fuzzed one. */
final class Samples {
    static final Path ROOT = Path.of(System.getProperty("root"));
    static final Path FOLDER = folder();

    /** A ring of three switches, so that there is a credit loop to look for. LIDs: the switches 1 to 3, then the rest. */
    private static final String NET = """
            vendid=0x2c9
            devid=0xd2f0
            Switch 4 "s1" # "MF0;s1:MQM8700/U1" enhanced port 0 lid 1 lmc 0
            [1] "h1"[1] # "h1" lid 4 4xHDR
            [2] "s2"[3] # "s2" lid 2 4xHDR
            [3] "s3"[2] # "s3" lid 3 4xFDR10
            vendid=0x2c9
            devid=0xc738
            Switch 4 "s2" # "s2" base port 0 lid 2 lmc 0
            [1] "h2"[1] # "h2" lid 5 1xSDR
            [2] "s3"[3] # "s3" lid 3 4xEDR
            [3] "s1"[2] # "s1" lid 1 4xHDR
            vendid=0x2c9
            devid=0xc738
            Switch 4 "s3" # "s3" base port 0 lid 3 lmc 0
            [1] "h2"[2] # "h2" lid 6 4xQDR
            [2] "s1"[3] # "s1" lid 1 4xFDR10
            [3] "s2"[2] # "s2" lid 2 4xEDR
            [4] "r1"[1] # "r1" lid 7 4xQDR
            vendid=0x2c9
            devid=0x101b
            Ca 1 "h1" # "h1 mlx5_0"
            [1] "s1"[1] # lid 4 lmc 0 "s1" lid 1 4xHDR
            Ca 2 "h2" # "h2 mlx4_0"
            [1] "s2"[1] # lid 5 lmc 0 "s2" lid 2 1xSDR
            [2] "s3"[1] # lid 6 lmc 0 "s3" lid 3 4xQDR
            Rt 1 "r1"
            [1] "s3"[4] # lid 7 lmc 0 "s3" lid 3 4xQDR
            """;

    static final Fabric FABRIC = TopologyFile.read(write("net", NET.getBytes(UTF_8)));

    static {
        Product product = live();
        product.run("sim counter s2 1 SymbolErrorCounter=70");
        product.run("sim join h2 1 0xc001");
        write("topology", product.run("ibnetdiscover --cache cache").getBytes(UTF_8));
        write("tables", product.run("dump_fts").getBytes(UTF_8));
        product.run("snapshot --routes --window 0.01 snapshot");
    }

    private Samples() {}

    /** An ibscope that simulates the fabric. */
    static Product live() {
        return new Product().through(simulator());
    }

    static SimTransport simulator() {
        return new SimTransport(FABRIC, new MellanoxAgent(), new MirrorAgent());
    }

    static Path write(String name, byte[] content) {
        try {
            return Files.write(FOLDER.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] read(String name) {
        return UserFiles.read(FOLDER.resolve(name));
    }

    /** The output of each command line. */
    static Stream<byte[]> outputs(String... lines) {
        return Arrays.stream(lines).map(line -> live().run(line).getBytes(UTF_8));
    }

    static Stream<byte[]> texts(String... texts) {
        return Arrays.stream(texts).map(text -> text.getBytes(UTF_8));
    }

    /** Files of the project. */
    static Stream<byte[]> files(String... paths) {
        return Arrays.stream(paths).map(path -> UserFiles.read(ROOT.resolve(path)));
    }

    private static Path folder() {
        try {
            return Files.createTempDirectory(Files.createDirectories(ROOT.resolve("itests/target/fuzz/work")), "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
