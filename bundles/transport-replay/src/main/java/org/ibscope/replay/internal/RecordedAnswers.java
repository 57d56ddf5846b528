package org.ibscope.replay.internal;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.capture.Attributes;
import org.ibscope.capture.Entry;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mad.transport.Packet;
import org.jspecify.annotations.Nullable;

/** What was asked through one local port, and how each try ended. A request that is asked again gets the next of its tries. */
final class RecordedAnswers {
    /** Gives recorded times as System.nanoTime would tell them, with the first at the start of the replay. */
    private long clockOffset;

    private final RecordedTopology topology = new RecordedTopology();
    private final Map<Key, List<Try>> tries = new HashMap<>();

    /** The attributes that a node has left unanswered. The engine then gave up its other requests for them, unsent. */
    private final Set<List<Object>> silences = new HashSet<>();

    /** Only until {@link #index}. */
    private final List<Try> unsorted = new ArrayList<>();

    private final Map<Long, Try> byTid = new HashMap<>();

    /** @param question the request's bytes, without those that differ from one try or route to another */
    private record Key(Object node, int attribute, ByteBuffer question) {}

    private static final class Try {
        final int lid;
        final int attribute;
        final ByteBuffer question;

        /** Null if it goes by LID alone. */
        final @Nullable List<Integer> route;

        byte @Nullable [] answer;
        long nanos;
        boolean isUsed;

        Try(int lid, byte[] request) {
            this.lid = lid;
            attribute = (int) (MadHeader.CLASS.read(request) << 16 | MadHeader.ATTRIBUTE.read(request));
            byte[] mad = Arrays.copyOf(request, MadHeader.SIZE);
            boolean isDirected = MadHeader.CLASS.read(mad) == MadHeader.DIRECTED_CLASS;
            route = !isDirected
                    ? null
                    : IntStream.rangeClosed(1, (int) Math.min(63, MadHeader.DR_HOP_COUNT.read(mad)))
                            .mapToObj(hop -> (int) MadHeader.DR_PATH.read(mad, hop))
                            .toList();
            int from = isDirected ? MadClass.SMP.dataOffset() : MadHeader.COMMON_SIZE;
            int end = isDirected ? MadHeader.DR_PATH.offset() / 8 : mad.length;
            while (end > from && mad[end - 1] == 0) {
                end--;
            }
            question = ByteBuffer.allocate(5 + end - from)
                    .put((byte) MadHeader.METHOD.read(mad))
                    .putInt((int) MadHeader.MODIFIER.read(mad))
                    .put(mad, from, end - from)
                    .flip();
        }

        /** Null also if the route begins at another node's LID. */
        @Nullable
        List<Integer> ownRoute() {
            return lid == MadHeader.PERMISSIVE_LID ? route : null;
        }
    }

    void add(Entry.Mad mad) {
        boolean isAnswer = MadHeader.RESPONSE.read(mad.bytes()) == 1;
        long tid = MadHeader.TID.read(mad.bytes());
        if (mad.isSent() && !isAnswer) {
            if (unsorted.isEmpty()) {
                clockOffset = System.nanoTime() - mad.nanos();
            }
            Try sent = new Try(mad.to(), mad.bytes());
            unsorted.add(sent);
            byTid.put(tid, sent);
        } else if (!mad.isSent() && isAnswer) {
            Try sent = byTid.remove(tid);
            if (sent != null) {
                sent.answer = mad.bytes();
                sent.nanos = mad.nanos();
            }
        }
    }

    /** Call it once, after the last {@link #add}. */
    void index() {
        record Met(List<Integer> route, byte[] answer) {}
        unsorted.stream()
                .flatMap(each -> {
                    List<Integer> route = each.ownRoute();
                    byte[] answer = each.answer;
                    return route != null && answer != null && holds(answer, NodeInfo.LAYOUT)
                            ? Stream.of(new Met(route, answer))
                            : Stream.empty();
                })
                .sorted(Comparator.comparing(met -> met.route.size()))
                .forEach(met ->
                        topology.learn(met.route, NodeInfo.LAYOUT.decode(met.answer, MadClass.SMP.dataOffset())));
        for (Try each : unsorted) {
            Key key = key(each);
            tries.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(each);
            if (each.answer == null) {
                silences.add(List.of(key.node, key.attribute));
            }
        }
        unsorted.clear();
        byTid.clear();
    }

    private static boolean holds(byte[] answer, Layout<?> layout) {
        return Attributes.isAbout(answer, layout) && MadHeader.status(answer) == 0 && answer.length == MadHeader.SIZE;
    }

    private Key key(Try asked) {
        List<Integer> own = asked.ownRoute();
        Object node = own != null ? topology.entry(own).node() : Arrays.asList(asked.lid, asked.route);
        return new Key(node, asked.attribute, asked.question);
    }

    /** The answer or the timeout. Empty if the recording does not tell. */
    synchronized Optional<Packet> answer(int lid, byte[] request) {
        Try asked = new Try(lid, request);
        Key key = key(asked);
        List<Try> recorded = tries.get(key);
        Packet timeout = new Packet(Arrays.copyOf(request, MadHeader.COMMON_SIZE), true);
        if (recorded == null) {
            return Optional.of(timeout).filter(any -> silences.contains(List.of(key.node, key.attribute)));
        }
        List<Try> fitting = fitting(recorded, asked);
        Try next = fitting.stream().filter(each -> !each.isUsed).findFirst().orElse(fitting.get(fitting.size() - 1));
        byte[] answer = next.answer;
        if (answer != null && next.isUsed && readsCounters(request)) {
            // The same counts again would pass for a quiet link.
            return Optional.empty();
        }
        next.isUsed = true;
        return Optional.of(
                answer == null
                        ? timeout
                        : new Packet(adapted(answer, asked, request), false, next.nanos + clockOffset));
    }

    /** Those by the same route. By another, the answers: a timeout may have been the fault of a cable on the recorded way. */
    private static List<Try> fitting(List<Try> recorded, Try asked) {
        if (asked.route == null) {
            return recorded;
        }
        List<Try> same =
                recorded.stream().filter(each -> asked.route.equals(each.route)).toList();
        List<Try> found = !same.isEmpty()
                ? same
                : recorded.stream().filter(each -> each.answer != null).toList();
        return found.isEmpty() ? recorded : found;
    }

    private static boolean readsCounters(byte[] request) {
        return MadHeader.CLASS.read(request) == MadClass.PM.id()
                && MadHeader.ATTRIBUTE.read(request) != ClassPortInfo.LAYOUT.id();
    }

    /** With this request's TID, and the port by which this route enters the node. */
    private byte[] adapted(byte[] recorded, Try asked, byte[] request) {
        byte[] answer = recorded.clone();
        MadHeader.TID.write(answer, MadHeader.TID.read(request));
        List<Integer> route = asked.ownRoute();
        int entry = route == null ? -1 : topology.entry(route).port();
        Field<?> field = holds(answer, NodeInfo.LAYOUT)
                ? NodeInfo.LOCAL_PORT
                : holds(answer, PortInfo.LAYOUT) ? PortInfo.LOCAL_PORT : null;
        if (entry >= 0 && field != null) {
            answer[MadClass.SMP.dataOffset() + field.offset() / 8] = (byte) entry;
        }
        return answer;
    }
}
