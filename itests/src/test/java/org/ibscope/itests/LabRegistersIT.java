package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Member;
import org.ibscope.phy.internal.registers.ChipInfo;
import org.ibscope.phy.internal.registers.PcieLink;
import org.ibscope.phy.internal.registers.Register;
import org.ibscope.phy.internal.registers.Registers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** vendor-phy in the lab, with NVIDIA's mstreg and mstlink as judges. The tests share a lab and plant more in turn. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LabRegistersIT {
    private static final String PHY = "ber,optics,temperature,fans,power-supply,pcie";
    private static final String MODULE = "PDDR.module_info", ERRORS = "PPCNT.0x16";

    @TempDir
    static Path folder;

    private static Lab lab;

    /** LIDs 1 and 2 are the spines, 3 and 4 the leaves. Switch 5 is an old model, and stays without registers. */
    @BeforeAll
    static void start() {
        Lab.requireMstflint();
        lab = new Lab(Lab.FILES.resolve("mixed.topo"));
        lab.ibregs("fit", "1-3", "quantum2");
        lab.ibregs("fit", "11-21", "connectx6");
    }

    @AfterAll
    static void stop() {
        if (lab != null) {
            lab.close();
        }
    }

    @Test
    @Order(1)
    void aSilentDeviceOfAModelThatAnswersIsAGapAndOldFirmwareIsNot() {
        JsonNode silent = lab.ibscope("hardware", "--json").expect(3).json();
        assertThat(silent.get("unread").findValuesAsText("description")).containsExactly("leaf1");
        lab.ibregs("fit", "4", "quantum2", "--smp-only");
        assertThat(lab.ibscope("hardware").expect(0).err()).contains("not supported", "leaf1");
        lab.ibregs("fit", "4", "quantum2");
    }

    @Test
    @Order(2)
    void healthyDevicesGiveNoFindingAndNothingIsSet() throws IOException {
        Path trace = folder.resolve("trace");
        JsonNode report = lab.ibscopeWith(
                        Map.of("IBLAB_TRACE", trace.toString()),
                        "--profile",
                        "monitor",
                        "check",
                        "--only",
                        PHY,
                        "--window",
                        "0.1",
                        "--json")
                .expect(0)
                .json();
        assertThat(report.get("findings")).isEmpty();
        assertThat(report.get("checks")
                        .valueStream()
                        .filter(check -> check.get("status").asText().equals("passed"))
                        .map(check -> check.get("id").asText()))
                .containsExactlyInAnyOrder(PHY.split(","));
        assertThat(Lab.statistics(trace).get("sets").asInt()).isZero();
    }

    @Test
    @Order(3)
    void eachFaultGivesOneFinding() {
        lab.ibregs(
                "plant",
                3,
                1,
                ERRORS,
                "effective_ber_coef=2",
                "effective_ber_magnitude=11",
                "phy_effective_errors=153000");
        lab.console("PerformanceSet \"S-b8599f0300000030\"[1] PortCounters.SymbolErrorCounter=9");
        lab.ibregs("plant", 3, 2, MODULE, "module_info_ext=1", "rx_power_lane6=37");
        lab.ibregs("plant", 3, 3, "PPCNT.0x23", "hist[6]=900", "hist[7]=40");
        lab.ibregs("plant", 15, "*", MODULE, "module_info_ext=1", "tx_power_lane1=0");
        lab.ibregs("plant", 3, 4, MODULE, "module_info_ext=1", "rx_power_lane5=0");
        lab.ibregs("plant", 3, 33, ERRORS, "raw_ber_coef=4", "raw_ber_magnitude=5");
        lab.ibregs("plant", 3, 9, "PDDR.troubleshooting", "monitor_opcode=1031");
        // Normal: some effective errors, the other port's lanes of a twin cage, and a module whose host is off.
        lab.ibregs(
                "plant",
                3,
                34,
                ERRORS,
                "effective_ber_coef=3",
                "effective_ber_magnitude=13",
                "phy_effective_errors=2295");
        lab.ibregs("plant", 3, 35, MODULE, "module_info_ext=1", "rx_power_lane6=0");
        lab.ibregs("plant", 3, 10, "PDDR.troubleshooting", "monitor_opcode=57");
        lab.ibregs("plant", 1, "*", "MTMP", "temperature=860");
        lab.ibregs("plant", 2, "*", "FORE", "fan_under_limit_msb=2");
        lab.ibregs("plant", 4, "*", "MSPS", "psu1[0]=0x50000000");
        lab.ibregs("plant", 16, "*", "MPEIN", "link_width_active=8");
        Outcome outcome = lab.ibscope("check", "--only", PHY + ",error-counters", "--json")
                .expect(1);
        String leaf = " MF0;leaf0:MSB7800/U1:";
        assertThat(outcome.findings())
                .containsExactlyInAnyOrder(
                        "ber" + leaf + "1 admin01:1",
                        "optics" + leaf + "2 node01:1",
                        "ber" + leaf + "3 node02:1",
                        "optics" + leaf + "4 node03:1",
                        "ber spine0:1" + leaf + "33",
                        "optics" + leaf + "9",
                        "temperature spine0:0",
                        "fans spine1:0",
                        "power-supply leaf1:0",
                        "pcie MT4123:0");
        assertThat(outcome.out())
                .contains(
                        "This explains error-counters",
                        "port 2 (cage 1/2) receives -14.3 dBm on lane 2",
                        "a connector is dirty",
                        "The laser in node03 mlx5_0 port 1 is failing",
                        "short circuit",
                        "fan 11",
                        "serial LABCABLE0000");
    }

    @Test
    @Order(4)
    void unitsAgreeWithMstlinkAtTheSecondPortOfATwinCage() throws IOException {
        lab.ibregs(
                "plant",
                1,
                2,
                MODULE,
                "temperature=-1280",
                "voltage=33120",
                "tx_bias_scaling_factor=2",
                "tx_bias_lane5=1000",
                "tx_bias_lane1=7");
        lab.ibregs(
                "plant",
                1,
                2,
                MODULE,
                "module_info_ext=1",
                "rx_power_lane4=37",
                "rx_power_lane7=0",
                "tx_power_lane6=2500",
                "rx_power_lane1=5");
        lab.ibregs("plant", 1, 2, ERRORS, "effective_ber_coef=7", "effective_ber_magnitude=13");
        // mstlink -m leaves out the scale of the bias, and its table has it.
        Path table = folder.resolve("amber.csv");
        lab.ibregs("tool", "mstlink", "lid-1", "-p", "1/2", "--amber_collect", table);
        List<List<String>> rows = Files.readAllLines(table).stream()
                .map(line -> List.of(line.split(",", -1)))
                .toList();
        JsonNode ours = agreeWithMstlink(1, "1/2", 4);
        assertThat(ours.at("/module/limits/biasMilliamps/1").asDouble())
                .isEqualTo(Double.parseDouble(rows.get(1).get(rows.get(0).indexOf("tx_bias_high_th"))));
        assertThat(ours.at("/module/temperatureCelsius").asDouble()).isEqualTo(-5);
        assertThat(ours.at("/module/rxPowerDbm/0").asDouble()).isEqualTo(-14.32);
        assertThat(ours.at("/module/biasMilliamps/1").asDouble()).isEqualTo(8);
    }

    @Test
    @Order(5)
    void lightInWholeDbmFromOldFirmwareAgreesWithMstlink() {
        lab.ibregs(
                "plant",
                2,
                3,
                MODULE,
                "module_info_ext=*",
                "rx_power_low_th=-14",
                "rx_power_high_th=6",
                "tx_power_low_th=-12",
                "tx_power_high_th=6",
                "rx_power_lane0=-3",
                "rx_power_lane1=2",
                "rx_power_lane2=0",
                "rx_power_lane3=-20",
                "tx_power_lane0=1",
                "tx_power_lane1=-1",
                "tx_power_lane2=0",
                "tx_power_lane3=3");
        assertThat(agreeWithMstlink(2, "2/1", 1).at("/module/rxPowerDbm").toString())
                .isEqualTo("[-3.0,2.0,0.0,-20.0]");
    }

    /** Holds our reading of a port against mstlink's, and returns ours. */
    private static JsonNode agreeWithMstlink(int lid, String label, int biasScale) {
        JsonNode theirs = lab.ibregs("tool", "mstlink", "lid-" + lid, "-p", label, "-m", "-c", "--json")
                .json()
                .at("/result/output");
        JsonNode module = theirs.get("Module Info");
        JsonNode counts = theirs.get("Physical Counters and BER Info");
        JsonNode ours =
                lab.ibscope("cables", lid, label, "--json").expect(0).json().at("/ports/0");
        assertThat(Stream.of("/label", "/module/vendor", "/module/partNumber", "/module/serialNumber")
                        .map(pointer -> ours.at(pointer).asText()))
                .containsExactly(
                        label,
                        module.get("Vendor Name").asText(),
                        module.get("Vendor Part Number").asText(),
                        module.get("Vendor Serial Number").asText());
        assertThat(ours.at("/module/lengthMeters").asDouble())
                .isEqualTo(module.get("Transfer Distance [m]").asDouble());
        agreeOnSensor(ours, "temperatureCelsius", module.get("Temperature [C]"), 1);
        agreeOnSensor(ours, "voltageVolts", module.get("Voltage [mV]"), 0.001);
        agreeOnSensor(ours, "rxPowerDbm", module.get("Rx Power Current [dBm]"), 1);
        agreeOnSensor(ours, "txPowerDbm", module.get("Tx Power Current [dBm]"), 1);
        agreeOnSensor(ours, "biasMilliamps", module.get("Bias Current [mA]"), biasScale);
        Map.of("raw", "Raw Physical BER", "effective", "Effective Physical BER", "symbol", "Symbol BER")
                .forEach((kind, name) -> assertThat(ours.get("ber").get(kind).asDouble())
                        .isCloseTo(counts.get(name).asDouble(), within(1e-25)));
        assertThat(ours.at("/ber/secondsSinceClear").asDouble())
                .isEqualTo(60 * counts.get("Time Since Last Clear [Min]").asDouble());
        return ours;
    }

    /** mstlink writes the values and then the limits: "0,0,3.979,0 [-12.007..6]". */
    private static void agreeOnSensor(JsonNode ours, String name, JsonNode theirs, double factor) {
        JsonNode values = ours.at("/module/" + name);
        assertThat(Stream.concat(
                                values.isArray() ? values.valueStream() : Stream.of(values),
                                ours.at("/module/limits/" + name).valueStream())
                        .mapToDouble(JsonNode::asDouble)
                        .toArray())
                .as(name)
                .containsExactly(
                        Stream.of(theirs.asText().split(",| \\[|\\.\\.|]"))
                                .mapToDouble(text -> factor * Double.parseDouble(text))
                                .toArray(),
                        within(0.006));
    }

    @Test
    @Order(6)
    void everyFieldAgreesWithMstregOnRandomBytes() {
        List<Register<?>> ofSwitch = Registers.ALL.stream()
                .filter(register -> !register.equals(PcieLink.REGISTER))
                .toList();
        JsonNode switchSide = lab.script(
                        "random-registers",
                        Stream.concat(Stream.of(1, 7), ofSwitch.stream()).toArray())
                .json();
        ofSwitch.forEach(register -> agree(register, switchSide.get(register.toString())));
        agree(
                PcieLink.REGISTER,
                lab.script("random-registers", 11, 7, "MPEIN").json().get("MPEIN"));
        // GeneralInfo is a key and then MGIR. Its capability bit is held by the test of old firmware.
        JsonNode mgir = lab.script("random-registers", 1, 7, "MGIR").json().get("MGIR");
        Data<ChipInfo> info =
                decode(ChipInfo.LAYOUT, "00".repeat(8) + mgir.get("bytes").asText());
        Stream.of(ChipInfo.DEVICE, ChipInfo.TECHNOLOGY, ChipInfo.BOARD)
                .forEach(member -> agree(info, member, mgir.get("mstreg")));
    }

    @Test
    @Order(7)
    void everyPcieIndexIsRead() {
        for (int index = 0; index < 2; index++) {
            lab.ibregs(
                    "plant",
                    16,
                    "*",
                    "MPEIN",
                    "pcie_index=" + index,
                    "bdf0=" + (0x3b00 + 0x100 * index),
                    "link_speed_enabled=0x10",
                    "link_speed_active=0x10",
                    "link_width_enabled=16",
                    "link_width_active=8");
        }
        assertThat(lab.ibscope("hardware", 16, "--json")
                        .expect(0)
                        .json()
                        .at("/nodes/0/pcieLinks")
                        .findValuesAsText("width"))
                .containsExactly("8", "8");
        assertThat(lab.ibscope("check", "--only", "pcie", "--json").findings())
                .noneMatch(finding -> finding.contains("MT4123"));
    }

    private static <T> Data<T> decode(Layout<T> layout, String hex) {
        return layout.decode(Arrays.copyOf(HexFormat.of().parseHex(hex), layout.size()), 0);
    }

    /** An index cannot be random, so its place is held against mstflint's database. */
    private static <T> void agree(Register<T> register, JsonNode judge) {
        assertThat(register.id()).isEqualTo(judge.get("id").asInt());
        Data<T> data = decode(register.layout(), judge.get("bytes").asText());
        for (Member<T> member : register.layout().members()) {
            JsonNode index = judge.get("indexes").get(member.name());
            if (index == null) {
                agree(data, member, judge.get("mstreg"));
            } else {
                assertThat(List.of(member.offset(), member.width()))
                        .as("%s", member)
                        .containsExactly(index.get(0).asInt(), index.get(1).asInt());
            }
        }
    }

    private static <T> void agree(Data<T> data, Member<T> member, JsonNode mstreg) {
        if (member instanceof Field<T> field) {
            assertThat(data.get(field)).as("%s", member).isEqualTo(theirs(mstreg, member.name()));
        } else if (member instanceof ArrayField<T> array) {
            IntStream.range(0, array.length())
                    .forEach(i -> assertThat(data.get(array, i))
                            .as("%s", member)
                            .isEqualTo(theirs(mstreg, member.name() + "[" + i + "]")));
        } else {
            byte[] bytes = data.get((BytesField<T>) member);
            BigInteger all = BigInteger.ZERO;
            int parts = (int) IntStream.iterate(0, i -> mstreg.has(member.name() + "[" + i + "]"), i -> i + 1)
                    .count();
            for (int i = 0; i < parts; i++) {
                all = all.shiftLeft(8 * bytes.length / parts)
                        .add(BigInteger.valueOf(theirs(mstreg, member.name() + "[" + i + "]")));
            }
            assertThat(new BigInteger(1, bytes)).as("%s", member).isEqualTo(all).isPositive();
        }
    }

    /** mstreg prints 64 bits as two halves. */
    private static long theirs(JsonNode mstreg, String name) {
        if (mstreg.has(name)) {
            return mstreg.get(name).asLong();
        }
        boolean isShort = mstreg.has(name + "_hi");
        return (mstreg.required(name + (isShort ? "_hi" : "_high")).asLong() << 32)
                | mstreg.required(name + (isShort ? "_lo" : "_low")).asLong();
    }
}
