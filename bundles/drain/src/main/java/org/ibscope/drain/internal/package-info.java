/** A verdict for each host, and the rules of draining; hosts, serve --drain. */
@NullMarked
package org.ibscope.drain.internal;

import org.jspecify.annotations.NullMarked;
