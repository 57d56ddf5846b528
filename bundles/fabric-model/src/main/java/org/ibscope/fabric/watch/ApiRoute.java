package org.ibscope.fabric.watch;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibscope.util.Json;
import org.osgi.annotation.versioning.ConsumerType;

/** Adds JSON under /api/v1/ to serve. Register it as a service. It is called on a web server's thread, and only reads. */
@ConsumerType
public interface ApiRoute {
    /** The first part of its paths, such as {@code history}. It cannot take one of serve's own. */
    String name();

    /**
     * The answer, or empty if there is nothing at that path.
     *
     * @param path the parts after the name
     * @throws InputException for a bad request
     */
    Optional<Json> get(List<String> path, Map<String, String> query);
}
