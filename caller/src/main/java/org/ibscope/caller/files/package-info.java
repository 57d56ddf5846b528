/** A client's files: the file system that the service's commands use, and the client's answers to it. See docs/socket-protocol.md. */
@NullMarked
package org.ibscope.caller.files;

import org.jspecify.annotations.NullMarked;
