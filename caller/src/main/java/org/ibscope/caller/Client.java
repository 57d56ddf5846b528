package org.ibscope.caller;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A process that has handed its command to the service.
 *
 * @param directory its working folder, as a path that the client opens
 * @param settings those that it has in place of the framework's properties; an empty one hides the framework's
 * @param secrets asks on its terminal for a line that is not shown
 */
public record Client(
        InputStream in,
        OutputStream out,
        OutputStream err,
        Path directory,
        Map<String, String> settings,
        Map<String, String> environment,
        Function<String, Optional<String>> secrets) {}
