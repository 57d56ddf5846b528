/** What NVIDIA's ports say of themselves in ExtendedPortInfo. */
@NullMarked
package org.ibscope.adaptive.internal.port;

import org.jspecify.annotations.NullMarked;
