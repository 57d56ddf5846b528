package org.ibscope.fuzz;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mad.transport.Packet;
import org.ibscope.mad.transport.Transport;
import org.ibscope.sim.internal.SimTransport;

/** The simulator, with its answers changed as the fuzzer's bytes say. */
final class Spoiler implements Transport {
    /** A rule is: which answer; how; where, in two bytes; and a value. */
    private static final int RULE_BYTES = 5;

    private final Transport simulator = new SimTransport(Samples.FABRIC);
    private final List<Rule> rules = new ArrayList<>();
    private int answers;

    private static final class Rule {
        final int answer;
        final int how;
        final int where;
        final byte value;

        /** Once it has met its answer, that one's class and attribute. */
        long kind = -1;

        Rule(ByteBuffer in, int expected) {
            answer = (in.get() & 0xff) * expected / 256;
            how = in.get() & 0xff;
            where = in.getChar();
            value = in.get();
        }

        /** With the top bit it goes on to spoil each later answer of that kind, as a device with a fault would. */
        boolean meets(int number, long ofKind) {
            if (number == answer) {
                kind = ofKind;
            }
            return number == answer || (how >= 0x80 && kind == ofKind);
        }

        byte[] spoil(byte[] mad) {
            // Most classes have their attribute in these 64 bytes.
            int payload = Math.min(64, mad.length - 1);
            switch (how & 7) {
                case 0 -> mad[where % mad.length] = value;
                case 1 -> Arrays.fill(mad, payload, mad.length, value);
                case 2 -> {
                    byte[] noise = new byte[mad.length - payload];
                    new Random(where * 256L + value).nextBytes(noise);
                    System.arraycopy(noise, 0, mad, payload, noise.length);
                }
                case 3 -> {
                    return Arrays.copyOf(mad, MadHeader.COMMON_SIZE + where % 2048);
                }
                case 4 ->
                    Arrays.fill(
                            mad,
                            Math.min(payload + where % 64, mad.length),
                            Math.min(payload + where % 64 + 2, mad.length),
                            value);
                default -> mad[Math.min(payload + where % 64, mad.length - 1)] = value;
            }
            return mad;
        }
    }

    /** @param expected how many answers the command gets when all are sound, so that each rule meets one */
    Spoiler(ByteBuffer in, int expected) {
        while (in.remaining() >= RULE_BYTES) {
            rules.add(new Rule(in, expected));
        }
    }

    synchronized int answers() {
        return answers;
    }

    private synchronized byte[] spoil(byte[] answer) {
        long kind = MadHeader.CLASS.read(answer) << 16 | MadHeader.ATTRIBUTE.read(answer);
        long tid = MadHeader.TID.read(answer);
        byte[] mad = answer;
        for (Rule rule : rules) {
            mad = rule.meets(answers, kind) ? rule.spoil(mad) : mad;
        }
        answers++;
        // An answer to nobody would only cost the wait for a deadline.
        MadHeader.TID.write(mad, tid);
        return mad;
    }

    @Override
    public Channel open(LocalPort port) {
        Channel inner = simulator.open(port);
        return new Channel() {
            @Override
            public LocalPort port() {
                return inner.port();
            }

            @Override
            public void send(Destination to, byte[] mad, int timeoutMillis) {
                inner.send(to, mad, timeoutMillis);
            }

            @Override
            public Packet receive(int timeoutMillis) {
                Packet packet = inner.receive(Math.min(1, timeoutMillis));
                return packet == null || packet.timedOut() ? packet : new Packet(spoil(packet.mad()), false);
            }

            @Override
            public void close() {
                inner.close();
            }
        };
    }

    @Override
    public String name() {
        return simulator.name();
    }

    @Override
    public List<LocalDevice> devices() {
        return simulator.devices();
    }

    @Override
    public LocalPort choose(String device, int port) {
        return simulator.choose(device, port);
    }
}
