package org.ibscope.replay.internal;

import java.nio.file.Path;
import java.util.List;
import org.ibscope.capture.Recordings;
import org.ibscope.mad.layout.Layouts;
import org.ibscope.mad.transport.Recorder;
import org.ibscope.mad.transport.Transport;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Holds the process's one recording. That of --record begins at once, so that a command which sends nothing leaves a file too. */
@Component(immediate = true)
public final class RecorderService implements Recorder, Recordings {
    private final @Nullable String state;
    private @Nullable Recording recording;

    /** Vendors' attributes may hold keys too. */
    @Reference
    private volatile List<Layouts> layouts = List.of();

    @Activate
    public RecorderService(BundleContext context) {
        state = context.getProperty("ibscope.state");
        String file = context.getProperty("ibscope.record");
        if (file != null) {
            begin(Path.of(file));
        }
    }

    private synchronized void begin(Path file) {
        if (recording != null) {
            throw new InputException("this command makes a recording of its own, so it does not go with --record");
        }
        recording = new Recording(
                file,
                state == null ? List.of() : StateNotes.read(Path.of(state)),
                () -> new KeyEraser(layouts.stream().flatMap(each -> each.layouts().stream())));
    }

    @Deactivate
    synchronized void end() {
        Recording last = recording;
        recording = null;
        if (last != null) {
            last.close();
        }
    }

    @Override
    public void record(Path file, Runnable work) {
        begin(file);
        try {
            work.run();
        } finally {
            end();
        }
    }

    @Override
    public synchronized boolean isRecording() {
        return recording != null;
    }

    @Override
    public synchronized Transport around(Transport transport) {
        return recording == null ? transport : new RecordingTransport(transport, recording);
    }
}
