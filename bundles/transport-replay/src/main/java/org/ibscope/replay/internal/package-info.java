/** Capture files: --record, and the transport of --replay. */
@NullMarked
package org.ibscope.replay.internal;

import org.jspecify.annotations.NullMarked;
