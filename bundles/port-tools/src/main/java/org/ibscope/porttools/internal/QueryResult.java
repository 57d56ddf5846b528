package org.ibscope.porttools.internal;

import org.ibscope.util.Json;

/** What one of smpquery's operations found, as text and as JSON. */
record QueryResult(String text, Json json) {}
