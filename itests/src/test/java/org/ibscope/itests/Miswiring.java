package org.ibscope.itests;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.itests.MachineRoom.Socket;

/** The mistakes that people make in a {@link MachineRoom}. */
record Miswiring(MachineRoom room, Random random) {
    /** Any number, on top of each other. Only a plan can sort those out. */
    void anyhow() {
        if (random.nextInt(3) == 0) {
            String box = pick(List.of("leaf", "spine", "gpu")) + random.nextInt(4);
            room.off.add(box);
            if (random.nextBoolean()) {
                List.copyOf(room.cables.keySet()).stream()
                        .filter(end -> end.box().equals(box))
                        .forEach(room::pull);
            }
        }
        for (int left = 1 + random.nextInt(8); left > 0; left--) {
            switch (random.nextInt(7)) {
                case 0 -> room.rotate(plugs(2, Socket::isOnSwitch));
                case 1 -> room.rotate(plugs(3 + random.nextInt(3), Socket::isOnSwitch));
                case 2 -> room.rotate(plugs(2 + random.nextInt(3), socket -> !socket.isOnSwitch()));
                case 3 -> shift(plugs(1 + random.nextInt(4), Socket::isOnSwitch));
                case 4 -> {
                    String device = plugs(1, Socket::isOnSwitch).get(0).device();
                    shift(plugs(3, socket -> socket.device().equals(device)));
                }
                case 5 -> room.pull(plugs(1, any -> true).get(0));
                default -> {
                    Socket one = freePort(), other = freePort();
                    if (!one.equals(other)) {
                        room.plugIn(one, other);
                    }
                }
            }
        }
    }

    /** A few, each on hosts of its own, so that the rest still show the pattern. */
    void againstThePattern() {
        if (random.nextInt(8) == 0) {
            room.off.add("leaf" + random.nextInt(MachineRoom.LEAVES));
            return;
        }
        for (int unit = 0; unit < 2; unit++) {
            int host = 8 * unit + random.nextInt(7);
            List<Socket> own =
                    shuffled(IntStream.range(0, MachineRoom.RAILS).mapToObj(rail -> MachineRoom.adapter(host, rail)));
            List<Socket> onLeaves = own.stream().map(room::peer).toList();
            Socket neighbours =
                    new Socket(onLeaves.get(1).device(), onLeaves.get(1).port() + 1);
            switch (random.nextInt(6)) {
                case 0 -> room.rotate(own.subList(0, 2 + random.nextInt(3)));
                case 1 -> room.rotate(onLeaves.subList(0, 2 + random.nextInt(3)));
                case 2 -> room.rotate(List.of(onLeaves.get(0), neighbours));
                case 3 -> room.move(onLeaves.get(0), pick(room.freePorts(neighbours.device())));
                case 4 -> {
                    room.move(neighbours, pick(room.freePorts(onLeaves.get(2).device())));
                    room.move(onLeaves.get(0), neighbours);
                }
                default -> room.pull(own.get(0));
            }
            if (random.nextBoolean()) {
                room.pull(MachineRoom.uplink(
                        unit * MachineRoom.RAILS + random.nextInt(MachineRoom.RAILS),
                        random.nextInt(MachineRoom.SPINES)));
            }
        }
    }

    /** The first plug goes to a free port, and each other takes the port of the one before. */
    private void shift(List<Socket> chain) {
        Socket to = random.nextBoolean()
                ? freePort()
                : pick(room.freePorts(chain.get(0).device()));
        for (Socket from : chain) {
            room.move(from, to);
            to = from;
        }
    }

    /** Half the time the lowest, which an earlier mistake may have emptied. */
    private Socket freePort() {
        List<Socket> free = room.freePorts(plugs(1, Socket::isOnSwitch).get(0).device());
        return random.nextBoolean() ? free.get(0) : pick(free);
    }

    private List<Socket> plugs(int count, Predicate<Socket> which) {
        return shuffled(room.cables.keySet().stream().filter(room::isUp).filter(which)).stream()
                .limit(count)
                .toList();
    }

    private List<Socket> shuffled(Stream<Socket> sockets) {
        List<Socket> list = new ArrayList<>(sockets.toList());
        Collections.shuffle(list, random);
        return list;
    }

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
