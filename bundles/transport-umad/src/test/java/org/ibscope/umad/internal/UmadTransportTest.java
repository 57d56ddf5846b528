package org.ibscope.umad.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.Listener;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the lab cannot show: several devices, Ethernet, split ports, and the kernel's errors. */
class UmadTransportTest {
    private static final int ACTIVE = 4, INIT = 2, DOWN = 1, UP = 5, POLLING = 2, DISABLED = 3;

    private final List<LocalDevice> devices = new ArrayList<>();
    private final List<String> calls = new ArrayList<>();
    private final Deque<Object> incoming = new ArrayDeque<>();
    private final UmadTransport transport = new UmadTransport(FakeUmad::new);
    private final List<String> unreadable = new ArrayList<>();
    private int registerError;
    private int openError;
    private int sendError;
    private byte[] lastPacket;

    private final class FakeUmad implements Umad {
        @Override
        public List<LocalDevice> devices() {
            return devices;
        }

        @Override
        public List<String> names() {
            return Stream.concat(devices.stream().map(LocalDevice::name), unreadable.stream())
                    .toList();
        }

        @Override
        public boolean isBridge(String device) {
            return device.equals("bridge");
        }

        @Override
        public boolean mayOpen(LocalPort port) {
            return port.device().startsWith("mine");
        }

        @Override
        public LocalPort port(String device, int number) {
            return null;
        }

        @Override
        public int open(String device, int number) {
            return openError != 0
                    ? -openError
                    : devices.stream().map(LocalDevice::name).toList().indexOf(device);
        }

        @Override
        public int register(int descriptor, int classId, int classVersion, int oui, boolean rmpp, int served) {
            calls.add((served != 0 ? "serve" : "register") + " %d %x %x %s".formatted(descriptor, classId, oui, rmpp));
            return -registerError;
        }

        @Override
        public int headerSize() {
            return 64;
        }

        @Override
        public int send(int descriptor, int agent, byte[] packet, int length, int timeoutMillis) {
            lastPacket = packet;
            return -sendError;
        }

        @Override
        public int receive(int descriptor, byte[] packet, int[] length, int timeoutMillis) {
            if (!(incoming.peek() instanceof byte[] next)) {
                length[0] = -56;
                return incoming.isEmpty() ? -ETIMEDOUT : -(int) incoming.remove();
            }
            boolean fits = next.length - 64 <= length[0];
            length[0] = next.length - 64;
            if (fits) {
                System.arraycopy(incoming.remove(), 0, packet, 0, next.length);
            }
            return fits ? 0 : -ENOSPC;
        }

        @Override
        public void close(int descriptor) {
            calls.add("close " + descriptor);
        }
    }

    private void device(String name, String layer, int state, int physical) {
        device(name, layer, state, physical, devices.size() + 1, 0);
    }

    private void device(String name, String layer, int state, int physical, long guid, int capabilities) {
        LocalPort port = new LocalPort(
                name,
                1,
                layer,
                state,
                physical,
                100,
                false,
                Lid.NONE,
                0,
                Lid.NONE,
                0,
                capabilities,
                new Gid(0, new Guid(guid)),
                List.of(),
                null);
        devices.add(new LocalDevice(name, NodeType.CA, "", "", "", new Guid(guid), new Guid(guid), List.of(port)));
    }

    private Channel open() {
        device("only", "InfiniBand", ACTIVE, UP);
        return transport.open(transport.choose(null, 0));
    }

    private static byte[] mad(int classId) {
        byte[] mad = new byte[MadHeader.SIZE];
        MadHeader.CLASS.write(mad, classId);
        MadHeader.VENDOR_OUI.write(mad, 0x1405);
        return mad;
    }

    @Test
    void prefersActiveThenLinkUpThenNotDisabledAndSkipsEthernet() {
        device("roce", "Ethernet", ACTIVE, UP);
        device("off", "InfiniBand", DOWN, DISABLED);
        assertThatThrownBy(() -> transport.choose(null, 0)).hasMessageContaining("disabled");
        assertThat(transport.choose("off", 1).device()).isEqualTo("off");
        device("polling", "InfiniBand", DOWN, POLLING);
        assertThat(transport.choose(null, 0).device()).isEqualTo("polling");
        device("up", "IB", INIT, UP);
        assertThat(transport.choose(null, 0).device()).isEqualTo("up");
        device("active", "InfiniBand", ACTIVE, UP);
        device("later", "InfiniBand", ACTIVE, UP);
        assertThat(transport.choose(null, 1).device()).isEqualTo("active");
        assertThat(transport.choose("up", 0).device()).isEqualTo("up");
        assertThatThrownBy(() -> transport.choose("none", 0))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("'none'", "roce, off");
        assertThatThrownBy(() -> transport.choose("up", 2)).hasMessage("up has no port 2");
    }

    @Test
    void aPortWithGuid0OrOnABridgeIsTakenOnlyByName() {
        device("unset", "InfiniBand", ACTIVE, UP, 0, 0);
        device("bridge", "InfiniBand", ACTIVE, UP);
        assertThatThrownBy(() -> transport.choose(null, 0))
                .hasMessageContainingAll("unset port 1 has GUID 0", "bridge port 1 is an NVSwitch bridge", "-C");
        device("polling", "InfiniBand", DOWN, POLLING);
        assertThat(transport.choose(null, 0).device()).isEqualTo("polling");
        assertThat(transport.choose(null, 1).device()).isEqualTo("polling");
        assertThat(transport.choose("unset", 0).device()).isEqualTo("unset");
        assertThat(transport.choose("bridge", 0).device()).isEqualTo("bridge");
    }

    @Test
    void aDeviceThatCannotBeReadIsNotCalledAbsent() {
        unreadable.add("broken");
        assertThatThrownBy(() -> transport.choose(null, 0)).hasMessageContaining("Cannot read broken");
        device("good", "InfiniBand", ACTIVE, UP);
        assertThat(transport.choose(null, 0).device()).isEqualTo("good");
        assertThatThrownBy(() -> transport.choose("broken", 0)).hasMessageContaining("Cannot read broken");
    }

    @Test
    void sysfsTellsOfBridgesAndOfDevicesThatTheLibraryDoesNotList(@TempDir Path root) throws IOException {
        Files.write(
                Files.createDirectories(root.resolve("a/device")).resolve("vpd"),
                "\u0082\0SMDL=SW_MNG\u00ff".getBytes(StandardCharsets.ISO_8859_1));
        Files.writeString(root.resolve("a/node_type"), "1: CA\n");
        Files.createDirectory(root.resolve("b"));
        Sysfs sysfs = new Sysfs(root);
        assertThat(Stream.of("a", "b").filter(sysfs::isBridge)).containsExactly("a");
        assertThat(sysfs.untyped()).containsExactly("b");
        assertThat(new Sysfs(root.resolve("none")).untyped()).isEmpty();
    }

    @Test
    void aPortThatRefusesSmpsHasBothCausesNamed() {
        registerError = Umad.EPERM;
        assertThatThrownBy(() -> open().send(new Destination(1, 0, 0, 0, 0), mad(0x81), 1))
                .hasMessageContainingAll("virtual function", "ConnectX-8", "SMI device");
    }

    @Test
    void eachReasonForHavingNoPortHasItsOwnMessage() {
        assertThatThrownBy(() -> NativeUmad.load("/no/such/libibumad.so"))
                .hasMessageContainingAll("Cannot load the library", "libibumad3", "--demo");
        assertThatThrownBy(() -> transport.choose(null, 0)).hasMessageContainingAll("no InfiniBand device", "--demo");
        device("roce", "Ethernet", ACTIVE, UP);
        assertThatThrownBy(() -> transport.choose(null, 0))
                .hasMessageContainingAll("only Ethernet", "roce port 1", "--demo");
        openError = Umad.EACCES;
        assertThatThrownBy(this::open).hasMessageContainingAll("No permission", "only port 1", "--demo");
        openError = Umad.EOPNOTSUPP;
        assertThatThrownBy(this::open).hasMessageContainingAll("modprobe ib_umad", "--demo");
        openError = Umad.EINVAL;
        assertThatThrownBy(this::open).hasMessageContaining("modprobe ib_umad");
    }

    @Test
    void aPortThatTheUserMayOpenComesFirstAmongThoseInOneState() {
        device("first", "InfiniBand", ACTIVE, UP);
        device("mine_down", "InfiniBand", DOWN, POLLING);
        assertThat(transport.chooseAccessible(null, 0).device()).isEqualTo("first");
        device("mine", "InfiniBand", ACTIVE, UP);
        assertThat(transport.chooseAccessible(null, 0).device()).isEqualTo("mine");
        assertThat(transport.chooseAccessible("first", 0).device()).isEqualTo("first");
        assertThat(transport.choose(null, 0).device()).isEqualTo("first");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mlx5_0", "smi0"})
    void aSplitPortSendsSmpsThroughOneDeviceAndTheRestThroughTheOther(String asked) {
        device("mlx5_0", "InfiniBand", ACTIVE, UP, 7, 0x400);
        device("mlx5_1", "InfiniBand", ACTIVE, UP, 8, 0);
        device("smi0", "InfiniBand", ACTIVE, UP, 7, 0);
        try (Channel channel = transport.open(transport.choose(asked, 0))) {
            Stream.of(0x81, 0x01, 0x03, 0x04, 0x04, 0x32)
                    .forEach(classId -> channel.send(new Destination(1, 0, 0, 0, 0), mad(classId), 1));
            incoming.add(new byte[64 + 256]);
            assertThat(channel.receive(1)).isNotNull();
        }
        assertThat(calls)
                .containsExactly(
                        "register 2 81 0 false",
                        "register 2 1 0 false",
                        "register 0 3 0 true",
                        "register 0 4 0 false",
                        "register 0 32 1405 true",
                        "close 2",
                        "close 0");
    }

    @Test
    void aPortForSmpsThatWasNamedIsTheOneUsed() {
        device("mlx5_0", "InfiniBand", ACTIVE, UP, 7, 0x400);
        device("smi0", "InfiniBand", ACTIVE, UP, 7, 0);
        device("smi1", "InfiniBand", ACTIVE, UP, 7, 0);
        transport.open(transport.choose("smi1", 1)).send(new Destination(1, 0, 0, 0, 0), mad(0x81), 1);
        assertThat(calls).containsExactly("register 2 81 0 false");
    }

    @Test
    void prefersAPortThatCanSendSmpsAndPairsNothingByAnUnsetGuid() {
        device("mlx5_10", "InfiniBand", ACTIVE, UP, 0, 0x400);
        device("mlx5_2", "InfiniBand", ACTIVE, UP, 8, 0);
        device("mlx5_3", "InfiniBand", INIT, UP, 0, 0);
        assertThat(transport.choose(null, 0).device()).isEqualTo("mlx5_2");
    }

    @Test
    void aSplitPortServesTheGeneralClassesWithoutAccessToItsOtherHalf() {
        device("mlx5_0", "InfiniBand", ACTIVE, UP, 7, 0x400);
        device("smi0", "InfiniBand", ACTIVE, UP, 7, 0);
        Channel channel = transport.open(transport.choose(null, 0));
        openError = Umad.EACCES;
        channel.send(new Destination(1, 1, 0, 0, 0), mad(4), 1);
        assertThatThrownBy(() -> channel.send(new Destination(1, 0, 0, 0, 0), mad(0x81), 1))
                .hasMessageContaining("No permission to open smi0");
    }

    @Test
    void tellsADeadDescriptorFromARefusedRoute() {
        Channel channel = open();
        byte[] smp = mad(0x81);
        MadHeader.DR_HOP_COUNT.write(smp, 1);
        MadHeader.DR_PATH.write(smp, 1, 2);
        Destination to = new Destination(0xffff, 0, 0, 0, 0);
        sendError = Umad.EINVAL;
        assertThatThrownBy(() -> channel.send(to, smp, 1))
                .isExactlyInstanceOf(IbException.class)
                .hasMessageEndingWith("must begin with 0,1");
        sendError = Umad.EIO;
        assertThatThrownBy(() -> channel.send(to, smp, 1))
                .isInstanceOfSatisfying(
                        MadException.class, e -> assertThat(e.kind()).isEqualTo(MadException.Kind.CANCELLED));
    }

    @Test
    void aServerHasADescriptorOfItsOwnAndAnswersOnTheSendersLevelAndPartition() {
        byte[] request = ByteBuffer.allocate(64 + 256)
                .putInt(20, 1)
                .putShort(28, (short) 0xbeef)
                .put(30, (byte) 5)
                .order(ByteOrder.nativeOrder())
                .putShort(56, (short) 3)
                .array();
        try (Listener listener = open().listen(MadClass.vendor(0x32, 0x1405))) {
            incoming.add(request);
            listener.receive(1).wayBack().accept(mad(0x32));
        }
        assertThat(calls).containsExactly("serve 0 32 1405 true", "close 0");
        assertThat(HexFormat.of().formatHex(lastPacket, 20, 31)).isEqualTo("0000000180010000beef05");
        assertThat(Arrays.copyOfRange(lastPacket, 56, 58)).isEqualTo(Arrays.copyOfRange(request, 56, 58));
    }

    @Test
    void readsTheDriversRate() {
        assertThat(Stream.of(
                                "40 Gb/sec (4X FDR10)\n",
                                "2.5 Gb/sec (1X)\n",
                                "100 Gb/sec (2X HDR)\n",
                                "9 Gb/sec (4X NEW)",
                                "")
                        .map(text -> String.valueOf(NativeUmad.parseRate(text))))
                .containsExactly("4xFDR10", "1xSDR", "2xHDR", "null", "null");
    }

    @Test
    void theHeaderMixesByteOrders() {
        open().send(new Destination(0xbeef, 1, 0x80010000, 5, 3), mad(4), 1);
        assertThat(HexFormat.of().formatHex(lastPacket, 20, 31)).isEqualTo("0000000180010000beef05");
        assertThat(ByteBuffer.wrap(lastPacket).order(ByteOrder.nativeOrder()).getShort(56))
                .isEqualTo((short) 3);
    }

    @Test
    void growsForALongAnswerAndTellsATimeoutFromAFailure() {
        Channel channel = open();
        byte[] timeout = ByteBuffer.allocate(64 + 24)
                .order(ByteOrder.nativeOrder())
                .putInt(4, Umad.ETIMEDOUT)
                .array();
        incoming.addAll(List.of(Umad.EINTR, Umad.EAGAIN, new byte[64 + 5000], timeout, Umad.EIO));
        assertThat(channel.receive(1)).isNull();
        assertThat(channel.receive(1)).isNull();
        assertThat(channel.receive(1).mad()).hasSize(5000);
        assertThat(channel.receive(1)).matches(packet -> packet.timedOut() && packet.mad().length == 24);
        assertThatThrownBy(() -> channel.receive(1)).hasMessageContaining("errno 5");
    }
}
