/** Which chips and adapters share an enclosure. */
@NullMarked
package org.ibscope.discovery.internal.chassis;

import org.jspecify.annotations.NullMarked;
