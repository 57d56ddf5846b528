/** The MAD engine: windows, retries and the write gate. */
@NullMarked
package org.ibscope.mad.internal;

import org.jspecify.annotations.NullMarked;
