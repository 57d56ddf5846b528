package org.ibscope.launcher;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;

/** Why jars are not running, by their locations. It is a service with a JDK type, for the bundles command to read. */
final class BundleProblems implements Supplier<Map<String, String>> {
    private static final Pattern IMPORT =
            Pattern.compile("osgi\\.wiring\\.package=([\\w.]+)\\)(?:\\(version>=([\\d.]+))?");

    private final Map<String, String> byLocation = new ConcurrentHashMap<>();

    @Override
    public Map<String, String> get() {
        return Map.copyOf(byLocation);
    }

    /** The file that a location stands for. */
    static String file(String location) {
        int start = location.indexOf("file:/");
        try {
            return start < 0
                    ? location
                    : Path.of(URI.create(location.substring(start))).toString();
        } catch (IllegalArgumentException e) {
            return location;
        }
    }

    boolean has(String location) {
        return byLocation.containsKey(location);
    }

    void forget(String location) {
        byLocation.remove(location);
    }

    void start(Bundle bundle) {
        try {
            bundle.start();
            forget(bundle.getLocation());
        } catch (BundleException e) {
            report(bundle.getLocation(), e);
        }
    }

    void report(String location, Exception failure) {
        Matcher missing = IMPORT.matcher(String.valueOf(failure.getMessage()));
        Throwable cause = failure.getCause();
        String reason = (missing.find()
                ? "it needs the package " + missing.group(1) + (missing.group(2) == null ? "" : " " + missing.group(2))
                        + ", which no running bundle exports"
                : cause instanceof ZipException
                        ? "it is damaged or no jar: " + cause.getMessage()
                        : (failure instanceof BundleException ? failure.getMessage() : failure.toString())
                                + (cause == null ? "" : " " + cause));
        if (!reason.equals(byLocation.put(location, reason))) {
            print(file(location) + " is not running: " + reason);
        }
    }

    /** The earlier version runs again, but the next start of ibscope will find only the jar that failed. */
    void reportUndone(String location, String reason) {
        byLocation.put(location, "the update was undone, since " + file(location) + " cannot start: " + reason);
        print("the update to " + file(location) + " was undone; the version before it is running");
    }

    private static void print(String message) {
        System.err.println(Printable.of("ibscope: " + message));
    }
}
