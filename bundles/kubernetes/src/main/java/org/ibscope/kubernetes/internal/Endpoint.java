package org.ibscope.kubernetes.internal;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * Where an API server is, and how to know it.
 *
 * @param authorities PEM; empty for those that Java trusts
 * @param serverName the name in its certificate; empty for that in its URL
 */
record Endpoint(
        URI server,
        String authorities,
        String serverName,
        @Nullable URI proxy) {}
