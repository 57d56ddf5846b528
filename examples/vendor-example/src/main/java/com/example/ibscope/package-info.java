/** A vendor's bundle: an attribute, a command and a health check. */
@NullMarked
package com.example.ibscope;

import org.jspecify.annotations.NullMarked;
