/** The checking and changing of LIDs and GUIDs. */
@NullMarked
package org.ibscope.discovery.internal.ids;

import org.jspecify.annotations.NullMarked;
