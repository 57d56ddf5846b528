/** Remembers what serve saw, in an SQLite file. */
@NullMarked
package org.ibscope.history.internal;

import org.jspecify.annotations.NullMarked;
