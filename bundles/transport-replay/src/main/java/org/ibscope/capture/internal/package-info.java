/** Capture files: --record, and the transport of --replay. */
@NullMarked
package org.ibscope.capture.internal;

import org.jspecify.annotations.NullMarked;
