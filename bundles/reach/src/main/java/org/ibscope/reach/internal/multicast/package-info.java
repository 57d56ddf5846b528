/** The multicast groups: their collector, their check and their comparison. */
@NullMarked
package org.ibscope.reach.internal.multicast;

import org.jspecify.annotations.NullMarked;
