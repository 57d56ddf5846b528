package org.ibscope.monitor.internal.events;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.EventJournal;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Hands events to the serve of this process, or else appends them to its log. */
@Component(service = {EventJournal.class, JournalService.class})
public final class JournalService implements EventJournal {
    private final BundleContext context;
    private volatile @Nullable Consumer<Event> serve;

    @Activate
    public JournalService(BundleContext context) {
        this.context = context;
    }

    /** Null once serve has ended. */
    public void passTo(@Nullable Consumer<Event> taker) {
        serve = taker;
    }

    @Override
    public void add(Event event) {
        String state = context.getProperty("ibscope.state");
        Consumer<Event> running = serve;
        if (running != null) {
            running.accept(event);
        } else if (state != null) {
            EventLog log = new EventLog(Path.of(state));
            try {
                log.append(
                        List.of(EventRecorder.marked(event, "sim".equals(context.getProperty("ibscope.transport")))));
            } catch (IOException e) {
                throw new IbException("cannot write " + log.file() + ": " + e.getMessage(), e);
            }
        }
    }
}
