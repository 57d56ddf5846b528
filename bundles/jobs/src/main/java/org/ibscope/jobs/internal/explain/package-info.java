@NullMarked
package org.ibscope.jobs.internal.explain;

import org.jspecify.annotations.NullMarked;
