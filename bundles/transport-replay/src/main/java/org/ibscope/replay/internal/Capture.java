package org.ibscope.replay.internal;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibscope.capture.CaptureReader;
import org.ibscope.capture.Entry;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;

/** A whole capture file, ready to be asked. */
final class Capture {
    private final Map<Question, Deque<JsonInput>> notes = new HashMap<>();
    private final Map<String, RecordedAnswers> byPort = new HashMap<>();
    private final List<LocalPort> used = new ArrayList<>();

    /** @param state gets the recorded subnets and isolations */
    Capture(Path file, Path state) {
        List<JsonInput> all = new ArrayList<>();
        CaptureReader.read(file, entry -> {
            if (entry instanceof Entry.Mad mad) {
                answersAt(mad.port()).add(mad);
            } else if (entry instanceof Entry.Note note) {
                all.add(note.json());
            }
        });
        byPort.values().forEach(RecordedAnswers::index);
        for (JsonInput note : all) {
            if (StateNotes.is(note)) {
                StateNotes.restore(note, state);
            } else {
                Question question = Question.read(note);
                notes.computeIfAbsent(question, unused -> new ArrayDeque<>()).add(note);
                if (question.call().equals(Question.OPEN)) {
                    note.get("value").optional().map(HostJson::port).ifPresent(used::add);
                }
            }
        }
    }

    synchronized RecordedAnswers answersAt(String port) {
        return byPort.computeIfAbsent(port, unused -> new RecordedAnswers());
    }

    List<LocalPort> usedPorts() {
        return used;
    }

    /** The next that the host gave, or its last again. If it refused, so does this. */
    synchronized Optional<JsonInput> answer(Question question) {
        return Optional.ofNullable(notes.get(question))
                .map(left -> left.size() > 1 ? left.remove() : left.element())
                .map(note -> {
                    String error =
                            note.get("error").optional().map(HostJson::text).orElse(null);
                    if (error != null) {
                        throw note.get("badInput").flag() ? new InputException(error) : new IbException(error);
                    }
                    return note.get("value");
                });
    }
}
