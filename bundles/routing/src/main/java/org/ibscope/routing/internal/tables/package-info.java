/** Forwarding tables, from switches and from files. */
@NullMarked
package org.ibscope.routing.internal.tables;

import org.jspecify.annotations.NullMarked;
