/** Streams a job's logs through the readers, and keeps each distinct error once. */
@NullMarked
package org.ibscope.jobs.internal.log;

import org.jspecify.annotations.NullMarked;
