/** Who can talk: the multicast groups and their check; reach, partitions. */
@NullMarked
package org.ibscope.reach.internal;

import org.jspecify.annotations.NullMarked;
