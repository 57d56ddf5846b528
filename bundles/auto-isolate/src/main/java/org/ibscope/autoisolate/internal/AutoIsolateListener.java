package org.ibscope.autoisolate.internal;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.fabric.watch.Watch;
import org.ibscope.fabric.watch.WatchListener;
import org.ibscope.fabric.watch.WatchedSubnet;
import org.ibscope.health.Health;
import org.ibscope.mad.MadService;
import org.ibscope.repair.Repairs;
import org.ibscope.util.InputException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Gives serve {@code --auto-isolate}, and with it a worker in each subnet. */
@Component
public final class AutoIsolateListener implements WatchListener {
    private static final String OPTION = "auto-isolate";

    private final MadService mad;
    private final Repairs repairs;
    private final Health health;
    private final Watch watch;
    private final Set<SubnetWorker> workers = ConcurrentHashMap.newKeySet();

    @Activate
    public AutoIsolateListener(
            @Reference MadService mad, @Reference Repairs repairs, @Reference Health health, @Reference Watch watch) {
        this.mad = mad;
        this.repairs = repairs;
        this.health = health;
        this.watch = watch;
    }

    @Override
    public List<Setting> options() {
        Setting on = Setting.flag(
                        OPTION,
                        "Isolate a cable between switches that flaps or has a bad BER, if that is safe, and restore it once it is replaced. These are writes.")
                .validatedBy(given -> {
                    if (!mad.allowsWrites()) {
                        throw new InputException(
                                "--auto-isolate disables ports, which is a write, and this profile allows none. Leave it out, or use a profile with writes = true");
                    }
                });
        return Stream.concat(Stream.of(on, DRY_RUN), Limits.OPTIONS.stream()).toList();
    }

    @Override
    public Runnable watching(WatchedSubnet subnet) {
        if (subnet.option(OPTION).isEmpty()) {
            return () -> {};
        }
        SubnetWorker worker = new SubnetWorker(subnet, repairs, health, watch);
        workers.add(worker);
        worker.start();
        return () -> {
            worker.stop();
            workers.remove(worker);
        };
    }

    @Override
    public void swept(SweepResult sweep) {
        workers.forEach(worker -> worker.offer(sweep));
    }

    @Deactivate
    void close() {
        workers.forEach(SubnetWorker::stop);
    }
}
