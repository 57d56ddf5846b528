/** Runs the collectors, then the checks, and reports what they found. */
@NullMarked
package org.ibscope.health.internal;

import org.jspecify.annotations.NullMarked;
