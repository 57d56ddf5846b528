/** What to isolate and restore with no person, and its limits; serve --auto-isolate. */
@NullMarked
package org.ibscope.autoisolate.internal;

import org.jspecify.annotations.NullMarked;
