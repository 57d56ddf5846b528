package org.ibscope.fabric.check;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** On a {@link Check}: the faults that it finds. explain, restore and node-check go by this, and never by a check's id. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Finds {
    /** What is at fault. */
    enum Kind {
        /** restore and node-check run such a check, on the two ends of one cable. */
        CABLE,
        /** node-check runs such a check, on one adapter. */
        HOST,
        SWITCH,
        ROUTING,
        CONFIGURATION
    }

    /** What a fault does to a job whose paths it is on, the mildest first. */
    enum Harm {
        NONE,
        /** None if a cable is only in the wrong port. One that is missing is a link that is down. */
        MISCABLING,
        CONGESTION,
        FEWER_UPLINKS,
        /** Most jobs do not notice it. */
        SLIGHT,
        UNKNOWN,
        DROPPED_PACKETS,
        /** It costs nothing until it gets worse. */
        WEAK_SIGNAL,
        SLOW_LINK,
        ERRORS,
        MISROUTING,
        /** A link is up, and what is behind it does not answer. */
        UNREACHABLE,
        LINK_DOWN,
        FLAPPING
    }

    Kind[] kind();

    Harm harm();

    /** What its faults cause. A finding of it absorbs, at its ports, those of checks with such a harm and a lower priority. */
    Harm[] causes() default {};

    /** False keeps it out of node-check, as when it compares with the rest of the fabric. */
    boolean onHost() default true;
}
