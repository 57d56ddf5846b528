@NullMarked
package org.ibscope.jobs.internal;

import org.jspecify.annotations.NullMarked;
