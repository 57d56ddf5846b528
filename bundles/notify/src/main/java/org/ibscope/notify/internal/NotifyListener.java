package org.ibscope.notify.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.fabric.watch.Watch;
import org.ibscope.fabric.watch.WatchListener;
import org.ibscope.fabric.watch.WatchedSubnet;
import org.ibscope.health.Health;
import org.ibscope.subnet.StoreHealth;
import org.ibscope.util.Numbers;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Gives serve {@code --notify-file} and {@code --on-event}, and with them a notifier in each subnet. */
@Component
public final class NotifyListener implements WatchListener {
    private static final String FILE = "notify-file", WAIT = "notify-wait", PROGRAM = "on-event";
    private static final int MOST_EARLY = 10_000;

    private final Watch watch;
    private final Health health;
    private final StoreHealth stores;
    private final String source;
    /** As read at the start, since a pipe can be read only once. */
    private final Map<String, List<Webhook>> files = new ConcurrentHashMap<>();

    private final Map<WatchedSubnet, SubnetNotifier> notifiers = new ConcurrentHashMap<>();
    /** Events name their subnet, and only a sweep says which subnet has that name. */
    private final List<Event> early = new ArrayList<>();

    @Activate
    public NotifyListener(
            @Reference Watch watch, @Reference Health health, @Reference StoreHealth stores, BundleContext context) {
        this.watch = watch;
        this.health = health;
        this.stores = stores;
        source = "sim".equals(context.getProperty("ibscope.transport")) ? "ibscope (simulated)" : "ibscope";
    }

    @Override
    public List<Setting> options() {
        return List.of(
                Setting.value(
                                FILE,
                                "FILE",
                                "Post findings and actions to each URL in this file, such as a webhook of Slack or Mattermost.")
                        .validatedBy(file -> files.put(file, read(file))),
                Setting.value(
                                WAIT,
                                "SECONDS",
                                "Post once there has been no news for this long, so that a storm is one message; 15 by default.")
                        .validatedBy(NotifyListener::quietTime),
                Setting.value(
                                PROGRAM,
                                "PROGRAM",
                                "Run this program for each event, with the event as JSON on its standard input.")
                        .validatedBy(path -> EventProgram.at(Path.of(path))),
                DRY_RUN);
    }

    private List<Webhook> read(String file) {
        return Webhook.read(file, Path::of, health.traits().keySet());
    }

    private static Duration quietTime(String seconds) {
        return Duration.ofSeconds(Numbers.parseInt("--" + WAIT, seconds, 0, 3600));
    }

    @Override
    public Runnable watching(WatchedSubnet subnet) {
        if (subnet.option(FILE).isEmpty() && subnet.option(PROGRAM).isEmpty()) {
            return () -> {};
        }
        SubnetNotifier notifier = new SubnetNotifier(
                subnet.option(FILE)
                        .map(file -> files.computeIfAbsent(file, this::read))
                        .orElse(List.of()),
                quietTime(subnet.option(WAIT).orElse("15")),
                subnet.option(PROGRAM)
                        .map(path -> new EventProgram(Path.of(path).toAbsolutePath(), EventProgram.DEADLINE)),
                name -> new NotifyContext(
                        source, name, subnet.option(DRY_RUN.name()).isPresent(), stores, watch::report, subnet::note));
        notifier.start(subnet);
        notifiers.put(subnet, notifier);
        return () -> {
            notifiers.remove(subnet);
            notifier.stop();
        };
    }

    @Override
    public void happened(List<Event> events) {
        events.stream()
                .collect(Collectors.groupingBy(Event::subnet))
                .forEach((name, own) -> notifiers.values().stream()
                        .filter(notifier -> !name.isEmpty() && notifier.name().equals(name))
                        .findFirst()
                        .ifPresentOrElse(notifier -> notifier.happened(own), () -> early.addAll(own)));
        early.subList(0, Math.max(0, early.size() - MOST_EARLY)).clear();
    }

    @Override
    public void swept(SweepResult sweep) {
        Predicate<Event> isOwn = event -> event.subnet().equals(sweep.subnet());
        List<Event> own = early.stream().filter(isOwn).toList();
        early.removeIf(isOwn);
        notifiers.forEach((subnet, notifier) -> {
            if (sweep.folder().isPresent() && subnet.folder().equals(sweep.folder())) {
                notifier.swept(sweep, own);
            }
        });
    }

    @Deactivate
    void close() {
        notifiers.values().forEach(SubnetNotifier::stop);
    }
}
