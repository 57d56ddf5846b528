@NullMarked
package org.ibscope.jobs.internal.pairs;

import org.jspecify.annotations.NullMarked;
