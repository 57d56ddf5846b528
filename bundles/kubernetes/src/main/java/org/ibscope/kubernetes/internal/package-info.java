/** The client of its API; topology --format kubernetes, serve --drain kubernetes. */
@NullMarked
package org.ibscope.kubernetes.internal;

import org.jspecify.annotations.NullMarked;
