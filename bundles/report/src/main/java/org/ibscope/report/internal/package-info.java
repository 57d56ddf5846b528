/** report: what the history says of a month, as text, JSON or a page. */
@NullMarked
package org.ibscope.report.internal;

import org.jspecify.annotations.NullMarked;
