package org.ibscope.umad.internal;

import java.util.List;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.jspecify.annotations.Nullable;

/** The calls of libibumad that the transport needs. A negative result is minus an errno. */
interface Umad {
    int EPERM = 1,
            ENOENT = 2,
            EINTR = 4,
            EIO = 5,
            EAGAIN = 11,
            EACCES = 13,
            ENODEV = 19,
            EINVAL = 22,
            ENOSPC = 28,
            EPIPE = 32,
            EOPNOTSUPP = 95,
            ETIMEDOUT = 110;

    /** The devices that can be read, by name. */
    List<LocalDevice> devices();

    /** The names of all devices, whether or not they can be read. */
    List<String> names();

    /** Whether a device is the bridge to a baseboard's NVSwitches, which leads to no InfiniBand fabric. */
    boolean isBridge(String device);

    /** Whether the user has access to a port's MAD device. */
    boolean mayOpen(LocalPort port);

    /** Null if the port cannot be read. */
    @Nullable
    LocalPort port(String device, int number);

    /** Returns a descriptor. */
    int open(String device, int number);

    /** Returns an agent id. Unless {@code served} is 0, the agent also gets others' requests of that method. */
    int register(int descriptor, int classId, int classVersion, int oui, boolean rmpp, int served);

    /** The length of the header in front of each MAD. It is right only once a port is open. */
    int headerSize();

    /** {@code packet} holds the header and then {@code length} bytes of MAD. */
    int send(int descriptor, int agent, byte[] packet, int length, int timeoutMillis);

    /** {@code length} gives the room for the MAD, and gets its length, or with ENOSPC the room that it needs. */
    int receive(int descriptor, byte[] packet, int[] length, int timeoutMillis);

    void close(int descriptor);
}
