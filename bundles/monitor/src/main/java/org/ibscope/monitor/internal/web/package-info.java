/** The HTTP server: metrics, the page and its data. */
@NullMarked
package org.ibscope.monitor.internal.web;

import org.jspecify.annotations.NullMarked;
