/** The serve command. */
@NullMarked
package org.ibscope.monitor.internal;

import org.jspecify.annotations.NullMarked;
