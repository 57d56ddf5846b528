/** The mirror's services and ibmirror. */
@NullMarked
package org.ibscope.mirror.internal;

import org.jspecify.annotations.NullMarked;
