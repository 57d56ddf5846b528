package org.ibscope.umad.internal;

import com.sun.jna.Library;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.NativeLong;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** All that touches JNA. The struct offsets are those of 64-bit Linux. */
final class NativeUmad implements Umad {
    private static final String LIBRARY = "libibumad.so.3";
    private static final Path DEVICE_FILES = Path.of("/dev/infiniband");
    private static final int NAME_BYTES = 20, MAX_DEVICES = 256, MAX_PORTS = 10;
    /** dlopen's RTLD_LAZY without RTLD_GLOBAL. */
    private static final int LOCAL_SYMBOLS = 1;

    /** umad_ca_t. */
    private static final int CA_TYPE = 20,
            CA_FIRMWARE = 28,
            CA_MODEL = 48,
            CA_HARDWARE = 88,
            CA_GUID = 112,
            CA_SYSTEM_GUID = 120,
            CA_PORTS = 128,
            CA_BYTES = 208;
    /** umad_port_t. */
    private static final int PORT_NUMBER = 20,
            PORT_LID = 24,
            PORT_LMC = 28,
            PORT_SM_LID = 32,
            PORT_SM_SL = 36,
            PORT_STATE = 40,
            PORT_PHYSICAL_STATE = 44,
            PORT_RATE = 48,
            PORT_CAPABILITIES = 52,
            PORT_GID = 56,
            PORT_P_KEY_COUNT = 72,
            PORT_P_KEYS = 80,
            PORT_LINK_LAYER = 88,
            PORT_BYTES = 112;

    /** What the library lists on a host with no device. */
    private static final String INVENTED = "mthca0";

    /** Kept, since an adapter gives its product data slowly. */
    private final Map<String, Boolean> bridges = new ConcurrentHashMap<>();

    private NativeUmad() {}

    /** Loads the library: the system's, or the file that {@code path} names. */
    static Umad load(@Nullable String path) {
        String name = Objects.requireNonNullElse(path, LIBRARY);
        try {
            if (Native.POINTER_SIZE != Long.BYTES) {
                throw new IbException("ibscope needs a 64-bit Java to use libibumad. " + PortChoice.TRY_DEMO);
            }
        } catch (LinkageError e) {
            throw new IbException(
                    "Cannot load JNA's native part (" + firstLine(e)
                            + "). It needs a folder that is writable and not noexec: name one with IBSCOPE_JAVA_OPTS=-Djna.tmpdir=DIR. "
                            + PortChoice.TRY_DEMO,
                    e);
        }
        try {
            Native.register(
                    NativeUmad.class,
                    NativeLibrary.getInstance(name, Map.of(Library.OPTION_OPEN_FLAGS, LOCAL_SYMBOLS)));
        } catch (LinkageError e) {
            throw new IbException(
                    "Cannot load the library " + name
                            + ". Install the package libibumad3 (Debian, Ubuntu) or libibumad (Red Hat). "
                            + PortChoice.TRY_DEMO,
                    e);
        }
        umad_init();
        return new NativeUmad();
    }

    private static String firstLine(Throwable e) {
        return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    }

    private static List<String> listed() {
        byte[] names = new byte[MAX_DEVICES * NAME_BYTES];
        return IntStream.range(0, umad_get_cas_names(names, MAX_DEVICES))
                .mapToObj(i -> Native.toString(Arrays.copyOfRange(names, i * NAME_BYTES, (i + 1) * NAME_BYTES)))
                .toList();
    }

    @Override
    public List<String> names() {
        return Stream.concat(
                        listed().stream().filter(name -> !name.equals(INVENTED) || Sysfs.SYSTEM.has(name)),
                        Sysfs.SYSTEM.untyped().stream())
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public boolean isBridge(String device) {
        return bridges.computeIfAbsent(device, Sysfs.SYSTEM::isBridge);
    }

    @Override
    public boolean mayOpen(LocalPort port) {
        return Sysfs.SYSTEM
                .madDevice(port)
                .map(DEVICE_FILES::resolve)
                .filter(file -> Files.isReadable(file) && Files.isWritable(file))
                .isPresent();
    }

    @Override
    public List<LocalDevice> devices() {
        List<LocalDevice> devices = new ArrayList<>();
        for (String name : listed()) {
            try (Memory ca = new Memory(CA_BYTES)) {
                ca.clear();
                if (umad_get_ca(name, ca) >= 0) {
                    NodeType.of(ca.getInt(CA_TYPE)).ifPresent(type -> devices.add(device(name, type, ca)));
                    umad_release_ca(ca);
                }
            }
        }
        return devices;
    }

    private static LocalDevice device(String name, NodeType type, Pointer ca) {
        List<LocalPort> ports = Arrays.stream(ca.getPointerArray(CA_PORTS, MAX_PORTS))
                .filter(Objects::nonNull)
                .map(port -> decodePort(name, port))
                .toList();
        return new LocalDevice(
                name,
                type,
                text(ca, CA_MODEL, CA_HARDWARE - CA_MODEL),
                text(ca, CA_FIRMWARE, NAME_BYTES),
                text(ca, CA_HARDWARE, NAME_BYTES),
                new Guid(bigEndian(ca, CA_GUID, 8).getLong()),
                new Guid(bigEndian(ca, CA_SYSTEM_GUID, 8).getLong()),
                ports);
    }

    @Override
    public @Nullable LocalPort port(String device, int number) {
        try (Memory port = new Memory(PORT_BYTES)) {
            port.clear();
            if (umad_get_port(device, number, port) < 0) {
                return null;
            }
            LocalPort decoded = decodePort(device, port);
            umad_release_port(port);
            return decoded;
        }
    }

    private static LocalPort decodePort(String device, Pointer port) {
        int number = port.getInt(PORT_NUMBER);
        List<Integer> pKeys = IntStream.range(0, port.getInt(PORT_P_KEY_COUNT))
                .mapToObj(i -> port.getPointer(PORT_P_KEYS).getShort(2L * i) & 0xffff)
                .toList();
        LinkRate rate = rate(device, number);
        return new LocalPort(
                device,
                number,
                text(port, PORT_LINK_LAYER, NAME_BYTES),
                port.getInt(PORT_STATE),
                port.getInt(PORT_PHYSICAL_STATE),
                port.getInt(PORT_RATE),
                rate != null && rate.speed() == LinkSpeed.FDR10,
                new Lid(port.getInt(PORT_LID) & 0xffff),
                port.getInt(PORT_LMC),
                new Lid(port.getInt(PORT_SM_LID) & 0xffff),
                port.getInt(PORT_SM_SL) & 0xf,
                bigEndian(port, PORT_CAPABILITIES, 4).getInt(),
                Gid.of(port.getByteArray(PORT_GID, 16)),
                pKeys,
                rate);
    }

    /** The library keeps only the number from "40 Gb/sec (4X FDR10)". */
    private static @Nullable LinkRate rate(String device, int number) {
        return parseRate(Sysfs.SYSTEM.read(device, "ports/" + number + "/rate"));
    }

    /** Older kernels name no speed for SDR. Null for a rate that is not known here. */
    static @Nullable LinkRate parseRate(String text) {
        try {
            return LinkRate.parse(text.strip().replaceAll(".*\\(|\\)", "").replaceFirst("X$", "X SDR"));
        } catch (InputException e) {
            return null;
        }
    }

    private static String text(Pointer struct, int offset, int length) {
        return Text.printable(Native.toString(struct.getByteArray(offset, length)));
    }

    private static ByteBuffer bigEndian(Pointer struct, int offset, int length) {
        return ByteBuffer.wrap(struct.getByteArray(offset, length));
    }

    @Override
    public int open(String device, int number) {
        return withErrno(umad_open_port(device, number), -EIO);
    }

    @Override
    public int register(int descriptor, int classId, int classVersion, int oui, boolean rmpp, int served) {
        long[] methods = {served == 0 ? 0 : 1L << served, 0};
        byte version = (byte) (rmpp ? 1 : 0);
        byte[] ouiBytes = {(byte) (oui >> 16), (byte) (oui >> 8), (byte) oui};
        return withErrno(
                oui == 0
                        ? umad_register(descriptor, classId, classVersion, version, methods)
                        : umad_register_oui(descriptor, classId, version, ouiBytes, methods),
                -EPERM);
    }

    @Override
    public int headerSize() {
        return umad_size().intValue();
    }

    @Override
    public int send(int descriptor, int agent, byte[] packet, int length, int timeoutMillis) {
        // No retries in the kernel: the engine counts and paces them.
        return withErrno(umad_send(descriptor, agent, packet, length, timeoutMillis, 0), -EIO);
    }

    @Override
    public int receive(int descriptor, byte[] packet, int[] length, int timeoutMillis) {
        return withErrno(umad_recv(descriptor, packet, length, timeoutMillis), -EIO);
    }

    @Override
    public void close(int descriptor) {
        umad_close_port(descriptor);
    }

    /** The library returns one code for many causes, such as a denied open or an interrupted poll. errno tells which. */
    private static int withErrno(int result, int catchAll) {
        return result == catchAll && Native.getLastError() > 0 ? -Native.getLastError() : result;
    }

    private static native int umad_init();

    private static native int umad_get_cas_names(byte[] names, int max);

    private static native int umad_get_ca(String name, Pointer ca);

    private static native int umad_release_ca(Pointer ca);

    private static native int umad_get_port(String name, int number, Pointer port);

    private static native int umad_release_port(Pointer port);

    private static native int umad_open_port(String name, int number);

    private static native int umad_close_port(int descriptor);

    private static native int umad_register(int descriptor, int classId, int version, byte rmpp, long[] methods);

    private static native int umad_register_oui(int descriptor, int classId, byte rmpp, byte[] oui, long[] methods);

    private static native NativeLong umad_size();

    private static native int umad_send(int descriptor, int agent, byte[] packet, int length, int timeout, int retries);

    private static native int umad_recv(int descriptor, byte[] packet, int[] length, int timeout);
}
