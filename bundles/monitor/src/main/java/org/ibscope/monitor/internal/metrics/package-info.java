/** The sweep as Prometheus metrics. */
@NullMarked
package org.ibscope.monitor.internal.metrics;

import org.jspecify.annotations.NullMarked;
