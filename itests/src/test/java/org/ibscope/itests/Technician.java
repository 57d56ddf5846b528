package org.ibscope.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.itests.MachineRoom.Socket;

/** Does what the sentences of a work order say, and nothing else. Refuses a port that has a plug, and a sentence that is not clear. */
final class Technician {
    private final MachineRoom room;
    private final Map<Pattern, Consumer<Matcher>> skills = new LinkedHashMap<>();

    Technician(MachineRoom room) {
        this.room = room;
        learn(
                "On (.+?), swap the plugs in ports (\\d+) and (\\d+)\\.",
                m -> room.rotate(List.of(
                        socket(m.group(1) + " port " + m.group(2)), socket(m.group(1) + " port " + m.group(3)))));
        learn(
                "Swap the plugs in (.+?) and (.+?)\\.",
                m -> room.rotate(List.of(socket(m.group(1)), socket(m.group(2)))));
        learn(
                "On (.+?), move the plug from (port \\d+) to (port \\d+)\\.",
                m -> room.move(socket(m.group(1) + " " + m.group(2)), socket(m.group(1) + " " + m.group(3))));
        learn(
                "On (.+?), move the plug from (port \\d+) to a free port\\.",
                m -> room.move(socket(m.group(1) + " " + m.group(2)), socket("a free port of " + m.group(1))));
        learn("Move the plug from (.+?) to (.+?)\\.", m -> room.move(socket(m.group(1)), socket(m.group(2))));
        learn("Take the plug out of (.+?), and mark it", m -> room.move(socket(m.group(1)), loose(m.group(1))));
        learn("Put the loose plug from (.+?) in (.+?)\\.", m -> room.move(loose(m.group(1)), socket(m.group(2))));
        learn("The plan does not have the cable between (.+?) and (.+?)\\.", m -> {
            assertThat(room.peer(socket(m.group(1)))).isEqualTo(socket(m.group(2)));
            room.pull(socket(m.group(1)));
        });
        learn("Plug in or reseat the cable between (.+?) and (.+?) at both ends", m -> {
            assertThat(room.off)
                    .as("still off")
                    .doesNotContain(socket(m.group(1)).box(), socket(m.group(2)).box());
            if (!socket(m.group(2)).equals(room.cables.get(socket(m.group(1))))) {
                room.plugIn(socket(m.group(1)), socket(m.group(2)));
            }
        });
        learn("Check that (\\S+) is installed and has power", m -> room.off.remove(m.group(1)));
        learn(
                "On (\\S+), follow the cable of (\\S+) to its switch, and check that the switch has power",
                m -> room.off.remove(
                        room.peer(socket(m.group(1) + " " + m.group(2))).box()));
    }

    private void learn(String sentence, Consumer<Matcher> deed) {
        skills.put(Pattern.compile(sentence), deed);
    }

    void follow(String sentence) {
        String plain = sentence.replaceAll(" \\(cage [\\d/]+\\)", "");
        for (Map.Entry<Pattern, Consumer<Matcher>> skill : skills.entrySet()) {
            Matcher words = skill.getKey().matcher(plain);
            if (words.lookingAt()) {
                skill.getValue().accept(words);
                return;
            }
        }
        throw new AssertionError("not clear: " + sentence);
    }

    private Socket loose(String from) {
        return new Socket("loose from " + socket(from), 0);
    }

    private Socket socket(String name) {
        if (name.startsWith("a free port of ")) {
            return room.freePorts(name.substring("a free port of ".length())).get(0);
        }
        Matcher cage = Pattern.compile("(.+) cage (\\d+)/(\\d)").matcher(name);
        if (cage.matches()) {
            return new Socket(cage.group(1), 2 * Integer.parseInt(cage.group(2)) - 2 + Integer.parseInt(cage.group(3)));
        }
        String[] parts = name.split(" port ", -1);
        return new Socket(parts[0], parts.length > 1 ? Integer.parseInt(parts[1]) : 1);
    }
}
