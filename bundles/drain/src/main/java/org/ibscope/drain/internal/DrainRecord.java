package org.ibscope.drain.internal;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.store.StoredFile;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;

/** The hosts that this service has drained, or was about to. A scheduler's mark alone may be that of a service which watches another subnet. */
interface DrainRecord {
    /**
     * One host.
     *
     * @param subnets where its fault was
     * @param isTold whether the drain is known to have worked, and has its event
     */
    record Entry(String reason, Set<String> subnets, boolean isTold) {}

    /** By the scheduler's names. */
    Map<String, Entry> read();

    void write(Map<String, Entry> hosts);

    /** For a dry run. */
    final class InMemory implements DrainRecord {
        private Map<String, Entry> kept = Map.of();

        @Override
        public Map<String, Entry> read() {
            return kept;
        }

        @Override
        public void write(Map<String, Entry> hosts) {
            kept = Map.copyOf(hosts);
        }
    }

    record OnDisk(Path path) implements DrainRecord {
        private static final int VERSION = 1;

        @Override
        public Map<String, Entry> read() {
            Map<String, Entry> hosts = new HashMap<>();
            new StoredFile(path, VERSION)
                    .read().stream()
                            .flatMap(saved -> saved.get("hosts").items())
                            .forEach(host -> hosts.put(
                                    host.get("name").text(),
                                    new Entry(
                                            host.get("reason").text(),
                                            host.get("subnets")
                                                    .items()
                                                    .map(JsonInput::text)
                                                    .collect(Collectors.toSet()),
                                            host.get("told").flag())));
            return hosts;
        }

        @Override
        public void write(Map<String, Entry> hosts) {
            new StoredFile(path, VERSION)
                    .write(json -> json.put(
                            "hosts",
                            hosts.entrySet().stream()
                                    .map(host -> Json.object()
                                            .put("name", host.getKey())
                                            .put("reason", host.getValue().reason())
                                            .put(
                                                    "subnets",
                                                    host.getValue().subnets().stream()
                                                            .sorted())
                                            .put("told", host.getValue().isTold()))));
        }
    }
}
