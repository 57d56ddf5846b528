package org.ibscope.traps.internal;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.watch.WatchListener;
import org.ibscope.fabric.watch.WatchedSubnet;
import org.ibscope.mad.MadService;
import org.ibscope.util.InputException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Gives serve {@code --traps}, and with it a subscriber in each subnet. */
@Component
public final class TrapListener implements WatchListener {
    private static final String OPTION = "traps";

    private final MadService mad;
    private final Set<Subscriber> subscribers = ConcurrentHashMap.newKeySet();

    @Activate
    public TrapListener(@Reference MadService mad) {
        this.mad = mad;
    }

    @Override
    public List<Setting> options() {
        return List.of(Setting.flag(
                        OPTION,
                        "Subscribe to the subnet manager's traps, so that a link's change is an event at once. Subscribing is a write.")
                .validatedBy(given -> {
                    if (!mad.allowsWrites()) {
                        throw new InputException(
                                "--traps subscribes at the subnet manager, which is a write, and this profile allows none. Leave it out, or use a profile with writes = true");
                    }
                }));
    }

    @Override
    public Runnable watching(WatchedSubnet subnet) {
        if (subnet.option(OPTION).isEmpty()) {
            return () -> {};
        }
        Subscriber subscriber = new Subscriber(mad, subnet);
        subnet.gauge(
                "ibscope_traps_subscribed",
                "1 while the subscription to traps is live, and 0 while changes are only polled for.",
                () -> subscriber.isLive() ? 1 : 0);
        subscribers.add(subscriber);
        subscriber.start();
        return () -> {
            subscriber.stop();
            subscribers.remove(subscriber);
        };
    }

    @Deactivate
    void close() {
        subscribers.forEach(Subscriber::stop);
    }
}
