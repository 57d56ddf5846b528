package org.ibscope.health.internal;

import java.util.List;
import java.util.stream.Stream;
import org.ibscope.discovery.Needs;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Health;

/**
 * Gives a client's run the service's word on what is right for the subnet: its plan, thresholds, accepted findings and
 * the like. Options that choose what to read or to check, such as --skip and --routes, stay the service's own.
 */
public final class InheritedSettings {

    private InheritedSettings() {}

    /** Takes what the service has prepared. Its files are not read again: they may be pipes, or half edited. */
    public static Snapshot prepare(Health health, Settings own, Snapshot service) {
        Settings plain = inherit(own, service, Stream.concat(Stream.of("threshold"), withValues(health, false)));
        Snapshot prepared = health.prepare(plain, Needs.of());
        return service.plus(prepared)
                .withSettings(inherit(
                        prepared.settings(), service, Stream.concat(Stream.of("accept"), withValues(health, true))));
    }

    private static Stream<String> withValues(Health health, boolean areFiles) {
        return health.options().stream()
                .filter(option ->
                        option.isFile() == areFiles && !option.label().isEmpty() && !option.hasOptionalValue())
                .map(Setting::name);
    }

    private static Settings inherit(Settings own, Snapshot service, Stream<String> names) {
        List<String> lacking = names.filter(name ->
                        own.get(name).isEmpty() && !service.settings(name).isEmpty())
                .toList();
        Settings settings = own;
        for (String name : lacking) {
            settings = settings.inheriting(name, service.settings());
        }
        return settings;
    }
}
