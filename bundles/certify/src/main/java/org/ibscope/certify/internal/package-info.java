/** The burn-in of new cables, and its sign-off; certify. */
@NullMarked
package org.ibscope.certify.internal;

import org.jspecify.annotations.NullMarked;
