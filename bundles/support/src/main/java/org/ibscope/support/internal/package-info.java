/** support-bundle, and the pseudonyms in it. */
@NullMarked
package org.ibscope.support.internal;

import org.jspecify.annotations.NullMarked;
