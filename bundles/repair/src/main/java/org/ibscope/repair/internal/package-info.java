@NullMarked
package org.ibscope.repair.internal;

import org.jspecify.annotations.NullMarked;
