package org.ibscope.replay.internal;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.ibscope.capture.CaptureWriter;
import org.ibscope.capture.Entry;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;

/** A capture that is being written. It is whole whenever no port is open, so it does not depend on how the process ends. */
final class Recording {
    private final CaptureWriter writer;
    private final Supplier<KeyEraser> erasers;
    private final Set<Question> noted = new HashSet<>();
    private final long epochNanos = System.currentTimeMillis() * 1_000_000 - System.nanoTime();
    private int openPorts;
    private boolean closed;

    Recording(Path file, List<Json> state, Supplier<KeyEraser> erasers) {
        this.erasers = erasers;
        writer = new CaptureWriter(file);
        state.forEach(writer::add);
        writer.checkpoint();
    }

    KeyEraser eraser() {
        return erasers.get();
    }

    synchronized boolean has(Question question) {
        return noted.contains(question);
    }

    /** Notes the first answer, or refusal. Only a driver's counters are noted each time. */
    <T> T note(Question question, Supplier<T> asking, Function<T, Object> json) {
        T answer;
        try {
            answer = asking.get();
        } catch (IbException e) {
            add(
                    question,
                    () -> question.json().put("error", e.getMessage()).put("badInput", e instanceof InputException));
            throw e;
        }
        add(question, () -> question.json().put("value", json.apply(answer)));
        return answer;
    }

    private synchronized void add(Question question, Supplier<Json> note) {
        if (!closed && (noted.add(question) || question.call().equals(Question.FACTS))) {
            writer.add(note.get());
            checkpointIfIdle();
        }
    }

    /** @param nanos of System.nanoTime */
    synchronized void add(String port, boolean isSent, long nanos, int from, int to, int serviceLevel, byte[] erased) {
        if (!closed) {
            writer.add(new Entry.Mad(port, isSent, epochNanos + nanos, from, to, serviceLevel, erased));
        }
    }

    synchronized void portOpened() {
        openPorts++;
    }

    synchronized void portClosed() {
        openPorts--;
        checkpointIfIdle();
    }

    private void checkpointIfIdle() {
        if (openPorts == 0 && !closed) {
            writer.checkpoint();
        }
    }

    synchronized void close() {
        closed = true;
        writer.close();
    }
}
