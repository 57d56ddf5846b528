package org.ibscope.health.internal;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.ibscope.fabric.Gap;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/** A component that throws as it is made is never bound, so it has to be looked for. */
final class BrokenComponents {
    private BrokenComponents() {}

    static List<Gap> among(BundleContext context, Class<?>... types) {
        return Arrays.stream(types)
                .flatMap(type -> registered(context, type).stream()
                        .filter(reference -> !canBeMade(context, reference))
                        // One that has left meanwhile was being swapped, and is not broken.
                        .filter(reference -> registered(context, type).contains(reference)))
                .map(reference -> new Gap(
                        List.of(),
                        reference.getProperty("component.name")
                                + " could not be started, so what it would find is missing",
                        "ibscope bundles says why."))
                .toList();
    }

    private static boolean canBeMade(BundleContext context, ServiceReference<?> reference) {
        if (context.getService(reference) != null) {
            context.ungetService(reference);
            return true;
        }
        Bundle owner = reference.getBundle();
        return owner == null || owner.getState() != Bundle.ACTIVE;
    }

    private static <T> Collection<ServiceReference<T>> registered(BundleContext context, Class<T> type) {
        try {
            return context.getServiceReferences(type, null);
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
