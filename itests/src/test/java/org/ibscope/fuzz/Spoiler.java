package org.ibscope.fuzz;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mad.transport.Packet;
import org.ibscope.mad.transport.Transport;

/** The simulator, with its answers changed as the fuzzer's bytes say. */
final class Spoiler implements Transport {
    /** A rule is: which answer; how; where, in two bytes; and a value. */
    private static final int RULE_BYTES = 5;

    private final Transport simulator = Samples.simulator();
    private final List<Rule> rules = new ArrayList<>();

    /** What was asked, by transaction id. Rules go by that and not by the order of answers, which differs between runs. */
    private final Map<Long, Question> asked = new HashMap<>();

    /** {@code kind} is the class and the attribute. */
    record Question(long kind, String request) {}

    private static final class Rule {
        final Question question;
        final int how;
        final int where;
        final byte value;
        boolean used;

        Rule(ByteBuffer in, List<Question> questions) {
            question = questions.get((in.get() & 0xff) * questions.size() / 256);
            how = in.get() & 0xff;
            where = in.getChar();
            value = in.get();
        }

        /** By its top bits it spoils the answer each time, only the first time, or each answer of that kind. */
        boolean meets(Question answered) {
            boolean meets =
                    how >= 0x80 ? answered.kind == question.kind : answered.equals(question) && !(used && how >= 0x40);
            used |= meets;
            return meets;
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

    /** @param questions what the command asks when all is sound, so that each rule meets an answer */
    Spoiler(ByteBuffer in, List<Question> questions) {
        while (in.remaining() >= RULE_BYTES && !questions.isEmpty()) {
            rules.add(new Rule(in, questions));
        }
    }

    synchronized List<Question> questions() {
        return asked.values().stream()
                .distinct()
                .sorted(Comparator.comparing(Question::request))
                .toList();
    }

    private synchronized void note(Destination to, byte[] mad) {
        byte[] request = mad.clone();
        MadHeader.TID.write(request, 0);
        asked.put(
                MadHeader.TID.read(mad),
                new Question(
                        MadHeader.CLASS.read(mad) << 16 | MadHeader.ATTRIBUTE.read(mad),
                        new String(request, StandardCharsets.ISO_8859_1) + to.lid()));
    }

    private synchronized byte[] spoil(byte[] answer) {
        long tid = MadHeader.TID.read(answer);
        byte[] mad = answer;
        for (Rule rule : rules) {
            mad = rule.meets(asked.get(tid)) ? rule.spoil(mad) : mad;
        }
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
                note(to, mad);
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
