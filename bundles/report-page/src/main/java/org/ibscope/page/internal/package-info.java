/** The parts of the page. Its script and style are resources of this package. */
@NullMarked
package org.ibscope.page.internal;

import org.jspecify.annotations.NullMarked;
