/** Who is a member of which partition: the command that lists it, and what has changed. */
@NullMarked
package org.ibscope.reach.internal.partitions;

import org.jspecify.annotations.NullMarked;
