package org.ibscope.mad;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** Answers the Gets of a class that a session {@linkplain MadSession#serve serves}. */
@ConsumerType
@FunctionalInterface
public interface Responder {
    /** The answer's data, or null for an attribute that it does not have. In classes 0x30 to 0x4f it may be of any length. */
    byte @Nullable [] answer(int attribute, int modifier);
}
