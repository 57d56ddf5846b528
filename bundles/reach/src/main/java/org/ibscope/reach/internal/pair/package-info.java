/** Whether two hosts can talk: the command reach. */
@NullMarked
package org.ibscope.reach.internal.pair;

import org.jspecify.annotations.NullMarked;
