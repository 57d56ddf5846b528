package org.ibscope.sim.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ibscope.command.Streams;
import org.ibscope.command.internal.CommandRunner;
import org.ibscope.fabric.sim.FaultVerb;
import org.ibscope.fabric.sim.SimulatedAnswer;
import org.ibscope.fabric.sim.SimulatedPort;
import org.ibscope.fabric.sim.SimulatedRequest;
import org.ibscope.fabric.sim.SimulatedState;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.IbException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The agents that other bundles register. */
class SimulatedAgentTest {
    private static final MadClass VENDOR = MadClass.vendor(0x0a, 0);
    private static final Layout<ClassPortInfo> CLASS_INFO = ClassPortInfo.LAYOUT.inClass(VENDOR);
    private static final Layout<Void> SENSOR = Layout.of("Sensor", VENDOR, 0x51, 12);
    private static final Field<Void> PORT = SENSOR.field("Port", 64, 8), CELSIUS = SENSOR.field("Celsius", 72, 8);
    private static final Address SWITCH = Address.of(new Lid(2));

    private static final FaultVerb HEAT = new FaultVerb("heat", "NODE PORT CELSIUS", "100% too warm", words -> {
        SimulatedPort port = words.port();
        int celsius = words.number("the temperature", 150);
        return () -> port.state().setNumber("test.celsius", celsius);
    });

    private final SimFixture sim = new SimFixture(SimFixture.fabric("h1:1-s1:1 s1:2-h2:1"));
    private final MadSession session = sim.open(SessionOptions.DEFAULT.withWrites());

    @AfterEach
    void close() {
        sim.close();
    }

    private static TestAgent sensors(String... demoFaults) {
        return new TestAgent(SENSOR, SimulatedAgentTest::sensor, List.of(HEAT), List.of(demoFaults));
    }

    private static SimulatedAnswer sensor(SimulatedRequest request) {
        return request.port(request.data(SENSOR).getInt(PORT))
                .map(port -> port.otherEnd().isEmpty()
                        ? SimulatedAnswer.SILENCE
                        : SimulatedAnswer.of(request.data(SENSOR).toBuilder()
                                .set(CELSIUS, port.state().number("test.celsius", 40))
                                .build()))
                .orElse(SimulatedAnswer.refuse(MadHeader.BAD_VALUE));
    }

    private static TestAgent classInfo() {
        return new TestAgent(
                CLASS_INFO,
                request -> SimulatedAnswer.of(CLASS_INFO
                        .builder()
                        .set(ClassPortInfo.CAPABILITY_MASK, 1)
                        .build()));
    }

    private long celsius(int port) {
        return session.call(Request.get(SWITCH, SENSOR.builder().set(PORT, port).build(), 0))
                .data()
                .get(CELSIUS);
    }

    @Test
    void anAgentAnswersFromItsArrivalAndItsSuccessorFindsTheState() {
        assertThatThrownBy(() -> celsius(2)).hasMessageContaining("No answer");
        TestAgent first = sensors();
        sim.add(first).plant("heat s1 2 85");
        assertThat(List.of(celsius(1), celsius(2))).containsExactly(40L, 85L);
        sim.remove(first);
        assertThatThrownBy(() -> celsius(2)).hasMessageContaining("No answer");
        assertThatThrownBy(() -> sim.plant("heat s1 2 1")).hasMessageContaining("there is no fault");
        sim.add(sensors());
        assertThat(celsius(2)).isEqualTo(85);
    }

    @Test
    void itCanRefuseOrStaySilent() {
        sim.add(sensors()).add(classInfo()).plant("pull s1 2");
        assertThatThrownBy(() -> celsius(99)).hasMessageContaining("the modifier is invalid");
        assertThatThrownBy(() -> celsius(2)).hasMessageContaining("No answer");
    }

    @Test
    void twoAgentsShareAClassAndWhatNeitherHasIsRefused() {
        sim.add(classInfo());
        assertThatThrownBy(() -> celsius(1)).hasMessageContaining("the attribute is not supported");
        sim.add(sensors());
        assertThat(celsius(1)).isEqualTo(40);
    }

    @Test
    void aCapabilityBitJoinsAnotherAgentsAnswer() {
        sim.add(new TestAgent(
                CLASS_INFO,
                request -> SimulatedAnswer.addBits(CLASS_INFO
                        .builder()
                        .set(ClassPortInfo.CAPABILITY_MASK, 0x100)
                        .build())));
        assertThatThrownBy(() -> session.get(SWITCH, CLASS_INFO, 0)).hasMessageContaining("No answer");
        sim.add(classInfo());
        assertThat(session.get(SWITCH, CLASS_INFO, 0).get(ClassPortInfo.CAPABILITY_MASK))
                .isEqualTo(0x101);
    }

    @Test
    void aDirectedSetCanReadARegisterThatAnotherAttributeHolds() {
        Layout<Void> register = Layout.smp("Register", 0xff52);
        Field<Void> value = register.field("Value", 0, 8);
        sim.add(classInfo())
                .add(new TestAgent(
                        register,
                        request -> SimulatedAnswer.of(register.builder()
                                .set(
                                        value,
                                        request.isSet()
                                                ? request.ask(CLASS_INFO, 0)
                                                        .orElseThrow()
                                                        .get(ClassPortInfo.CAPABILITY_MASK)
                                                : 0)
                                .build())));
        Request<Void> read =
                Request.set(Address.of(Route.parse("0,1")), register.builder().build(), 0);
        assertThat(session.call(read).data().get(value)).isEqualTo(1);
    }

    @Test
    void anAgentThatThrowsCostsOnlyItsOwnAnswers() {
        for (Layout<?> layout : List.of(NodeInfo.LAYOUT, SENSOR)) {
            sim.add(new TestAgent(layout, request -> {
                throw new StackOverflowError();
            }));
        }
        sim.add(new TestAgent(SENSOR, request -> null))
                .add(new TestAgent(null, request -> null))
                .add(sensors());
        assertThat(session.get(SWITCH, NodeInfo.LAYOUT, 0).get(NodeInfo.GUID)).isEqualTo(2);
        assertThat(celsius(1)).isEqualTo(40);
    }

    @Test
    void aBadLineChangesNothingAndABrokenVerbIsNamed() {
        FaultVerb broken = new FaultVerb("melt", "", "", words -> () -> {
            throw new AssertionError("oops");
        });
        sim.add(new TestAgent(SENSOR, SimulatedAgentTest::sensor, List.of(HEAT, broken), List.of()));
        assertThatThrownBy(() -> sim.plant("heat s1 2 85 86")).hasMessageContaining("did not expect");
        assertThatThrownBy(() -> sim.plant("heat s9 2 85")).hasMessageContaining("no node is named");
        assertThatThrownBy(() -> sim.plant("melt"))
                .isInstanceOf(IbException.class)
                .hasMessageContainingAll("melt", "oops");
        assertThat(celsius(2)).isEqualTo(40);
    }

    @Test
    void theHelpListsEachVerbOnce() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        CommandRunner.run(
                "sim",
                new SimCommand(new SimTransport(SimFixture.fabric("h1:1-s1:1"), sensors(), sensors())),
                List.of("--help"),
                new Streams(InputStream.nullInputStream(), out, out, Path.of(""), false, false),
                name -> null);
        assertThat(out.toString(UTF_8)).containsOnlyOnce("  heat NODE PORT CELSIUS           100% too warm\n");
    }

    @Test
    void aDemoFaultIsPlantedOnceAndABadOneIsSkipped() {
        AgentRegistry agents = new AgentRegistry();
        SimFabric demo = DemoFabric.create(agents);
        SimulatedState state = demo.nodes.stream()
                .filter(node -> node.description().equals("leaf01"))
                .findAny()
                .orElseThrow()
                .ports[3]
                .state();
        Set<String> planted = new HashSet<>();
        agents.add(sensors("heat nowhere 1 1", "heat leaf01 3 90"));
        DemoFabric.plantAgentFaults(demo, planted);
        assertThat(state.number("test.celsius", 0)).isEqualTo(90);
        FaultParser.plant(demo, "heat leaf01 3 50");
        DemoFabric.plantAgentFaults(demo, planted);
        assertThat(state.number("test.celsius", 0)).isEqualTo(50);
    }
}
