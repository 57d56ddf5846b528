package org.ibscope.sim.internal;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.Listener;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mad.transport.Packet;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;

/**
 * The simulated host's port. As with the kernel, a delayed answer or a timeout arrives only after real time has
 * passed.
 */
final class SimChannel implements Channel {
    static final String DEVICE = "sim0";

    /** Null for the first device's port, which follows the host when that is moved. */
    private final @Nullable SimPort fixed;

    private final String device;

    private final SimFabric fabric;
    private final DelayQueue<Arrival> arrivals = new DelayQueue<>();

    private record Arrival(Packet packet, long dueNanos) implements Delayed {
        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(dueNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.signum(dueNanos - ((Arrival) other).dueNanos);
        }
    }

    SimChannel(SimFabric fabric, String device, SimPort port) {
        this.fabric = fabric;
        this.device = device;
        fixed = port.equals(fabric.local) ? null : port;
    }

    SimPort own() {
        return fixed == null ? fabric.local : fixed;
    }

    @Override
    public LocalPort port() {
        synchronized (fabric) {
            SimPort port = own();
            Data<PortInfo> info = PortAttributes.portInfo(fabric, port, port.number);
            LinkSpeed speed = requireNonNull(port.active.speed());
            return new LocalPort(
                    device,
                    port.number,
                    "InfiniBand",
                    info.getInt(PortInfo.STATE),
                    info.getInt(PortInfo.PHYSICAL_STATE),
                    (int) (speed.gbps() * requireNonNull(port.active.width()).lanes()),
                    speed == LinkSpeed.FDR10,
                    new Lid(info.getInt(PortInfo.LID)),
                    info.getInt(PortInfo.LMC),
                    new Lid(fabric.smLid(port)),
                    0,
                    info.getInt(PortInfo.CAPABILITY_MASK),
                    port.gid(),
                    port.node.pKeys(),
                    port.active);
        }
    }

    @Override
    public void send(Destination destination, byte[] mad, int timeoutMillis) {
        PacketPath path = new PacketPath(fabric, own());
        byte[] answer;
        synchronized (fabric) {
            answer = path.run(destination, mad);
        }
        Packet packet = answer != null && path.delayMillis() < timeoutMillis
                ? new Packet(answer, false)
                : new Packet(Arrays.copyOf(mad, MadHeader.COMMON_SIZE), true);
        Arrival arrival = new Arrival(
                packet,
                System.nanoTime()
                        + TimeUnit.MILLISECONDS.toNanos(packet.timedOut() ? timeoutMillis : path.delayMillis()));
        arrivals.add(arrival);
        SimListener listener = path.listener();
        if (listener != null) {
            // A timeout is queued already. If the server answers before that is delivered, the answer replaces it.
            listener.requests.add(new Listener.Incoming(mad, late -> {
                if (arrivals.remove(arrival)) {
                    arrivals.add(new Arrival(new Packet(late, false), System.nanoTime()));
                }
            }));
        }
    }

    @Override
    public Listener listen(MadClass madClass) {
        return new SimListener(fabric, madClass);
    }

    @Override
    public Listener listenForReports() {
        synchronized (fabric) {
            return fabric.traps.listen(own());
        }
    }

    @Override
    public @Nullable Packet receive(int timeoutMillis) {
        try {
            Arrival arrival = arrivals.poll(timeoutMillis, TimeUnit.MILLISECONDS);
            return arrival == null ? null : arrival.packet();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IbException("interrupted", e);
        }
    }

    @Override
    public void close() {
        arrivals.clear();
    }
}
