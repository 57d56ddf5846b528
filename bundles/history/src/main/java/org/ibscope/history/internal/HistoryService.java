package org.ibscope.history.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.ibscope.fabric.past.History;
import org.ibscope.fabric.past.Recording;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

@Component
public final class HistoryService implements History {
    private final @Nullable Path path;

    @Activate
    public HistoryService(BundleContext context) {
        this(HistoryPlace.of(context));
    }

    HistoryService(@Nullable Path path) {
        this.path = path;
    }

    @Override
    public Optional<Recording> open(TimeRange range) {
        synchronized (HistoryRecorder.WRITING) {
            return path == null || Files.notExists(path) ? Optional.empty() : FileRecording.open(path, range);
        }
    }
}
