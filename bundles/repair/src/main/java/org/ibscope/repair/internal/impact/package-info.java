@NullMarked
package org.ibscope.repair.internal.impact;

import org.jspecify.annotations.NullMarked;
