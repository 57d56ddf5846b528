package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.phy.internal.registers.ChipInfo;
import org.ibscope.phy.internal.registers.DownReason;
import org.ibscope.phy.internal.registers.FecBins;
import org.ibscope.phy.internal.registers.FecMode;
import org.ibscope.phy.internal.registers.LastDown;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.ibscope.phy.internal.registers.ModuleInfo;
import org.ibscope.phy.internal.registers.PcieLink;
import org.ibscope.phy.internal.registers.Sensor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What vendor-phy makes of each code, against the tables in mstflint's register database. */
class LabCodeTablesIT {
    /** "5,6,7,8 - text", "16,24-32 - text", "0x0a: text" or "Bit 4: text". */
    private static final Pattern ROW = Pattern.compile(
            "(?:Bit )?((?:0x\\p{XDigit}+|\\d+)(?:-\\d+)?(?:, ?\\d+(?:-\\d+)?)*),? ?[-:] ?(\\D.*|\\d.*[a-zA-Z].*)");

    /** The text of each code of a field. */
    private static Map<Integer, String> table(String database, String node, String field) throws IOException {
        Map<Integer, String> rows = new TreeMap<>();
        for (String line : description(database, node, field).split("\\\\;", -1)) {
            Matcher row = ROW.matcher(line.strip());
            if (row.matches() && !row.group(2).equals("Reserved")) {
                for (String range : row.group(1).split(", ?", -1)) {
                    String[] ends = range.split("-", -1);
                    IntStream.rangeClosed(Integer.decode(ends[0]), Integer.decode(ends[ends.length - 1]))
                            .forEach(code -> rows.put(code, row.group(2)));
                }
            }
        }
        assertThat(rows).as(field).hasSizeGreaterThan(2);
        return rows;
    }

    private static String description(String database, String node, String field) throws IOException {
        Lab.requireMstflint();
        String all = Files.readString(
                Path.of(
                        System.getenv().getOrDefault("IBLAB_MSTFLINT", "/tmp/iblab-mstflint"),
                        "usr/share/mstflint/prm_dbs",
                        database,
                        "ext/register_access_table.adb"),
                StandardCharsets.ISO_8859_1);
        Matcher text = Pattern.compile("<field name=\"" + field + "\" descr=\"([^\"]*)\"")
                .matcher(all);
        int start = all.indexOf("<node name=\"" + node + "_ext\"");
        assertThat(start >= 0
                        && text.region(start, all.indexOf("</node>", start)).find())
                .as(field)
                .isTrue();
        return text.group(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"switch", "hca"})
    void everyReasonHasWordsAndTheModulesFaultsAreFaults(String database) throws IOException {
        table(database, "pddr_monitor_opcode", "monitor_opcode").forEach((code, text) -> {
            DownReason reason = new DownReason(
                    DownReason.REGISTER.request().set(DownReason.CODE, code).build());
            assertThat(reason.isKnown()).as("%d %s", code, text).isTrue();
            boolean isFault = code > 1024
                    ? !text.matches("(?i).*(forced|by command|stamping).*")
                    : text.matches("(?i).*(training|integrity|compliance|not_synced|BER).*");
            assertThat(reason.fault().isPresent()).as("%d %s", code, text).isEqualTo(isFault);
        });
        table(database, "pddr_link_down_info_page", "local_reason_opcode")
                .forEach((code, text) -> assertThat(new LastDown(LastDown.REGISTER
                                        .request()
                                        .set(LastDown.HERE, code)
                                        .build())
                                .reason()
                                .orElse("never"))
                        .as("%d %s", code, text)
                        .doesNotContain("ibscope")
                        .matches(text.startsWith("Peer") ? "the other end .*" : ".*"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"switch", "hca"})
    void fecModesAndHistogramsHaveTheirCodes(String database) throws IOException {
        table(database, "pddr_operation_info_page", "fec_mode_active").forEach((code, text) -> {
            FecMode mode = new FecMode(code);
            Matcher size = Pattern.compile("\\d{3},\\d{3}").matcher(text.replace("257+1", "258"));
            assertThat(mode.toString()).as(text).doesNotStartWith("mode").contains(size.find() ? size.group() : "");
            assertThat(mode.retransmits()).as(text).isEqualTo(text.contains("PLR"));
            assertThat(mode.isKp4()).as(text).isEqualTo(text.matches(".*54[46],51[46].*"));
        });
        table(database, "pphcr", "active_hist_type")
                .forEach((code, text) -> assertThat(new FecBins(FecBins.REGISTER
                                        .request()
                                        .set(FecBins.TYPE, code)
                                        .build())
                                .correctable())
                        .as(text)
                        .isEqualTo(text.contains("KP4") ? 15 : text.contains("RS-FEC") ? 7 : 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"switch", "hca"})
    void chipsAndSpeedsHaveTheirCodes(String database) throws IOException {
        table(database, "mgir_hardware_info", "technology")
                .forEach((code, text) -> assertThat(new ChipInfo(ChipInfo.LAYOUT
                                        .builder()
                                        .set(ChipInfo.TECHNOLOGY, code)
                                        .build())
                                .countsSymbolErrors())
                        .as(text)
                        .isEqualTo(!text.matches("(40|28)nm")));
        Map<Integer, String> speeds = table(database, "pd_link_ib_enabled", "link_speed_active");
        assertThat(speeds.values())
                .containsExactlyElementsOf(
                        LinkStatus.SPEED_BITS.stream().map(LinkSpeed::name).toList());
        Map.of("EDR", LinkStatus.EDR, "HDR", LinkStatus.HDR, "NDR", LinkStatus.NDR, "XDR", LinkStatus.XDR)
                .forEach((name, bit) -> assertThat(speeds).containsEntry(Integer.numberOfTrailingZeros(bit), name));
        table(database, "mpein_reg", "link_speed_active")
                .forEach((bit, text) -> assertThat(text)
                        .contains("Gen"
                                + new PcieLink(PcieLink.REGISTER
                                                .request()
                                                .set(PcieLink.SPEED, 1L << bit)
                                                .build())
                                        .generation()));
        table(database, "mpein_reg", "port_type")
                .forEach((code, text) -> assertThat(new PcieLink(PcieLink.REGISTER
                                        .request()
                                        .set(PcieLink.SPEED, 1)
                                        .set(PcieLink.WIDTH, 1)
                                        .set(PcieLink.TYPE, code)
                                        .build())
                                .isInUse())
                        .as(text)
                        .isEqualTo(text.matches(".*(Endpoint|Upstream).*")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"switch", "hca"})
    void modulesHaveTheirCodes(String database) throws IOException {
        String node = "pddr_module_info";
        table(database, node, "cable_type").forEach((code, text) -> {
            ModuleInfo module = new ModuleInfo(
                    ModuleInfo.REGISTER.request().set(ModuleInfo.TYPE, code).build());
            assertThat(module.isUnplugged()).as(text).isEqualTo(text.contains("unplugged"));
            assertThat(module.isCopper()).as(text).isEqualTo(text.startsWith("Passive"));
            assertThat(module.type().equals("unknown")).as(text).isEqualTo(!module.isPresent());
        });
        table(database, node, "cable_technology")
                .forEach((code, text) -> assertThat(new ModuleInfo(ModuleInfo.REGISTER
                                        .request()
                                        .set(ModuleInfo.TYPE, ModuleInfo.ACTIVE_CABLE)
                                        .set(ModuleInfo.FORM, 8)
                                        .set(ModuleInfo.TECHNOLOGY, code)
                                        .build())
                                .isCopper())
                        .as(text)
                        .isEqualTo(text.matches("(?i).*copper.*")));
        List<String> cmis = List.of(description(database, node, "cable_identifier")
                .replaceFirst(".*CMIS compliant are: ", "")
                .split(",", -1));
        table(database, node, "cable_identifier")
                .forEach((code, text) -> assertThat(new ModuleInfo(ModuleInfo.REGISTER
                                        .request()
                                        .set(ModuleInfo.FORM, code)
                                        .set(ModuleInfo.LENGTH, 0x4a)
                                        .build())
                                .metres())
                        .as(text)
                        .hasValue(cmis.contains(code.toString()) ? 10 : 0x4a));
        Map<Integer, String> sensors = table(database, node, "monitor_cap_mask");
        Stream.of(Sensor.values())
                .forEach(sensor -> assertThat(sensors.get(sensor.bit()))
                        .containsIgnoringCase(sensor.name().replace('_', ' ')));
    }
}
