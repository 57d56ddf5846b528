/** The standard collectors and checks, each a whiteboard service. */
@NullMarked
package org.ibscope.health.internal.checks;

import org.jspecify.annotations.NullMarked;
