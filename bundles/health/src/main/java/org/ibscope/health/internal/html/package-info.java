/** The report as a web page. Its script and style are resources of this package. */
@NullMarked
package org.ibscope.health.internal.html;

import org.jspecify.annotations.NullMarked;
