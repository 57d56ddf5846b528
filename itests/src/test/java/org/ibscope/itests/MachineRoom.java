package org.ibscope.itests;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The plugs and power switches of a pod: two units of eight hosts with four rails, under four spines. */
final class MachineRoom {
    static final int HOSTS = 16, RAILS = 4, SPINES = 4, LEAVES = 8, FIRST_UPLINK = 21;

    record Socket(String device, int port) {
        boolean isOnSwitch() {
            return !device.contains(" ");
        }

        /** The switch or the host. */
        String box() {
            return device.split(" ", -1)[0];
        }

        @Override
        public String toString() {
            return device + " port " + port;
        }
    }

    /** Each cable from both ends. */
    final Map<Socket, Socket> cables = new LinkedHashMap<>();

    final Set<String> off = new HashSet<>();

    MachineRoom() {
        for (int leaf = 0; leaf < LEAVES; leaf++) {
            for (int spine = 0; spine < SPINES; spine++) {
                plugIn(uplink(leaf, spine), new Socket("spine" + spine, leaf + 1));
            }
        }
        for (int host = 0; host < HOSTS; host++) {
            for (int rail = 0; rail < RAILS; rail++) {
                plugIn(new Socket("leaf" + (host / 8 * RAILS + rail), host % 8 + 1), adapter(host, rail));
            }
        }
    }

    static Socket adapter(int host, int rail) {
        return new Socket("gpu" + host + " mlx5_" + rail, 1);
    }

    static Socket uplink(int leaf, int spine) {
        return new Socket("leaf" + leaf, FIRST_UPLINK + spine);
    }

    void plugIn(Socket a, Socket b) {
        assertThat(cables).as("ports with a plug").doesNotContainKeys(a, b);
        cables.put(a, b);
        cables.put(b, a);
    }

    Socket peer(Socket socket) {
        return requireNonNull(cables.get(socket), () -> "there is no plug in " + socket);
    }

    void pull(Socket socket) {
        cables.remove(peer(socket));
        cables.remove(socket);
    }

    void move(Socket from, Socket to) {
        Socket far = peer(from);
        assertThat(cables).as("ports with a plug").doesNotContainKey(to);
        pull(from);
        plugIn(far, to);
    }

    /** Puts each plug in the next one's port. */
    void rotate(List<Socket> ring) {
        Socket hand = new Socket("hand", 0);
        move(ring.get(ring.size() - 1), hand);
        for (int i = ring.size() - 2; i >= 0; i--) {
            move(ring.get(i), ring.get(i + 1));
        }
        move(hand, ring.get(0));
    }

    /** The lowest first, since those are the ones that other steps need. */
    List<Socket> freePorts(String device) {
        return IntStream.rangeClosed(1, 30)
                .mapToObj(port -> new Socket(device, port))
                .filter(socket -> !cables.containsKey(socket))
                .toList();
    }

    boolean isUp(Socket socket) {
        return !off.contains(socket.box()) && !off.contains(peer(socket).box());
    }

    Path writeTopology(Path file) throws IOException {
        TopologyText text = new TopologyText();
        cables.forEach((a, b) -> {
            if (isUp(a)) {
                text.cable(a.device, a.port, b.device, b.port);
            }
        });
        return text.write(file);
    }

    /** Racks are dealt out at random, so that their order has nothing to do with the order of the work. */
    Path writePlan(Path file, Predicate<Socket> covers, boolean byLabel, Random random) throws IOException {
        Map<String, String> racks = new HashMap<>();
        Function<Socket, String> cells = end -> String.join(
                ",",
                racks.computeIfAbsent(end.box(), unused -> "R" + random.nextInt(12)),
                end.device,
                byLabel && end.isOnSwitch() ? (end.port + 1) / 2 + "/" + (2 - end.port % 2) : "" + end.port);
        List<String> lines = new ArrayList<>(List.of("Cable ID,A Rack,A Device,A Port,B Rack,B Device,B Port"));
        cables.forEach((a, b) -> {
            if (a.device.startsWith("leaf") && covers.test(b)) {
                lines.add("C" + lines.size() + "," + cells.apply(a) + "," + cells.apply(b));
            }
        });
        return Files.write(file, lines);
    }
}
