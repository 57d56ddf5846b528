/** Messages to chat and to a program; serve --notify-file and --on-event, notify. */
@NullMarked
package org.ibscope.notify.internal;

import org.jspecify.annotations.NullMarked;
