package org.ibscope.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.layout.Member;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.pm.PortCountersExtended;
import org.ibscope.mad.sa.InformInfo;
import org.ibscope.mad.sa.InformInfoRecord;
import org.ibscope.mad.sa.LftRecord;
import org.ibscope.mad.sa.LinkRecord;
import org.ibscope.mad.sa.McMemberRecord;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.sa.Notice;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.mad.sa.PortInfoRecord;
import org.ibscope.mad.sa.ServiceRecord;
import org.ibscope.mad.sa.SmInfoRecord;
import org.ibscope.mad.sa.SwitchInfoRecord;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.mad.transport.MadHeader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Wireshark's dissector as a judge of our layouts. Two fields are the same bits if they agree in many random MADs. */
class TsharkTest {
    private static final int SAMPLES = 24;
    private static final Pattern FIELD =
            Pattern.compile("<field name=\"infiniband\\.([\\w.]+)\".* show=\"(?:0x(\\p{XDigit}+)|(\\d+))\"");
    private static final List<Layout<?>> LAYOUTS = List.of(
            NodeInfo.LAYOUT,
            PortInfo.LAYOUT,
            SwitchInfo.LAYOUT,
            SmInfo.LAYOUT,
            ClassPortInfo.LAYOUT,
            PortCounters.LAYOUT,
            PortCountersExtended.LAYOUT,
            NodeRecord.LAYOUT,
            PortInfoRecord.LAYOUT,
            SwitchInfoRecord.LAYOUT,
            SmInfoRecord.LAYOUT,
            LinkRecord.LAYOUT,
            PathRecord.LAYOUT,
            McMemberRecord.LAYOUT,
            ServiceRecord.LAYOUT,
            LftRecord.LAYOUT,
            MftRecord.LAYOUT,
            InformInfo.LAYOUT,
            InformInfoRecord.LAYOUT,
            Notice.LAYOUT);

    @TempDir
    Path folder;

    @BeforeAll
    static void requireTshark() {
        assumeTrue(
                "required".equals(System.getProperty("lab"))
                        || Stream.of(System.getenv("PATH").split(":"))
                                .anyMatch(bin -> Files.isExecutable(Path.of(bin, "tshark"))),
                "needs: apt-get install tshark");
    }

    @Test
    void eachFieldIsWhereWiresharkHasIt() throws Exception {
        Random random = new Random(1);
        List<byte[]> mads = new ArrayList<>();
        for (Layout<?> layout : LAYOUTS) {
            for (int i = 0; i < SAMPLES; i++) {
                byte[] mad = new byte[MadHeader.SIZE];
                random.nextBytes(mad);
                mads.add(answer(mad, layout));
            }
        }
        String[] packets = tshark(mads, "-T", "pdml").split("<packet>", -1);
        assertThat(packets).hasSize(mads.size() + 1);
        List<String> found = new ArrayList<>();
        for (int n = 0; n < LAYOUTS.size(); n++) {
            Layout<?> layout = LAYOUTS.get(n);
            Map<String, List<Long>> theirs = new HashMap<>();
            for (int i = 0; i < SAMPLES; i++) {
                for (Matcher field = FIELD.matcher(packets[1 + n * SAMPLES + i]); field.find(); ) {
                    theirs.computeIfAbsent(field.group(1), unused -> new ArrayList<>())
                            .add((field.group(2) != null
                                            ? new BigInteger(field.group(2), 16)
                                            : new BigInteger(field.group(3)))
                                    .longValue());
                }
            }
            List<byte[]> own = mads.subList(n * SAMPLES, (n + 1) * SAMPLES);
            for (Member<?> member : layout.members()) {
                if (member instanceof Field<?> field) {
                    List<Long> ours = own.stream()
                            .map(mad -> field.read(
                                    layout.decode(mad, layout.madClass().dataOffset())
                                            .bytes()))
                            .toList();
                    new TreeSet<>(theirs.keySet())
                            .stream()
                                    .filter(name -> ours.equals(theirs.get(name)))
                                    .forEach(name -> found.add(field + " " + name));
                }
            }
        }
        try (InputStream pairs = TsharkTest.class.getResourceAsStream("/tshark-fields.txt")) {
            assertThat(new String(pairs.readAllBytes(), UTF_8).lines().filter(line -> !line.startsWith("#")))
                    .hasSizeGreaterThan(200)
                    .isSubsetOf(found);
        }
    }

    @Test
    void aLongTableIsRmppSegments() throws Exception {
        assertThat(tshark(
                        List.of(answer(new byte[56 + 4 * 112], NodeRecord.LAYOUT)),
                        "-T",
                        "fields",
                        "-e",
                        "frame.interface_name",
                        "-e",
                        "infiniband.rmpp.rmppflags",
                        "-e",
                        "infiniband.rmpp.segmentnumber",
                        "-e",
                        "infiniband.rmpp.payloadlength",
                        "-e",
                        "_ws.malformed"))
                .isEqualTo("""
                        mlx5_0 port 1\t0x03\t0x00000001\t0x000001fc\t
                        mlx5_0 port 1\t0x01\t0x00000002\t0x00000000\t
                        mlx5_0 port 1\t0x05\t0x00000003\t0x00000044\t
                        """);
    }

    private static byte[] answer(byte[] mad, Layout<?> layout) {
        MadHeader.BASE_VERSION.write(mad, 1);
        MadHeader.CLASS.write(mad, layout.madClass().id());
        MadHeader.RESPONSE.write(mad, 1);
        MadHeader.METHOD.write(mad, MadHeader.GET);
        MadHeader.ATTRIBUTE.write(mad, layout.id());
        if (layout.madClass().equals(MadClass.SA)) {
            MadHeader.RMPP_TYPE.write(mad, 0);
            MadHeader.RMPP_ACTIVE.write(mad, 0);
        }
        return mad;
    }

    private String tshark(List<byte[]> mads, String... options) throws IOException, InterruptedException {
        Path file = folder.resolve("mads.pcapng");
        try (CaptureWriter writer = new CaptureWriter(file)) {
            mads.forEach(mad -> writer.add(new Entry.Mad("mlx5_0 port 1", false, 0, 1, 2, 0, mad)));
        }
        Process tshark = new ProcessBuilder(
                        Stream.concat(Stream.of("tshark", "-n", "-r", file.toString()), Stream.of(options))
                                .toList())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String out = new String(tshark.getInputStream().readAllBytes(), UTF_8);
        assertThat(tshark.waitFor()).isZero();
        return out;
    }
}
