package org.ibscope.fabric.hardware;

import java.util.Set;
import java.util.function.Function;
import org.ibscope.fabric.Link;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.jspecify.annotations.Nullable;

/** The width and the speed that a link should train to. */
public final class LinkTraining {
    private LinkTraining() {}

    /** Whether a width or a speed is what a link falls back to when training fails. Nobody would choose it. */
    public static boolean isFallback(Comparable<?> value) {
        return value == LinkWidth.X1 || value == LinkSpeed.SDR;
    }

    /** Each plane of XDR is one lane. */
    public static boolean isPlane(LinkWidth width, @Nullable LinkSpeed speed) {
        return width == LinkWidth.X1 && speed == LinkSpeed.XDR;
    }

    /** The most that both ends have enabled, or null if that is not known. */
    public static <V extends Comparable<V>> @Nullable V best(Link cable, Function<LinkSettings, Set<V>> enabled) {
        LinkSettings one = cable.a().settings(), other = cable.b().settings();
        if (one == null || other == null) {
            return null;
        }
        Set<V> far = enabled.apply(other);
        V best = null;
        for (V value : enabled.apply(one)) {
            if (far.contains(value) && (best == null || value.compareTo(best) > 0)) {
                best = value;
            }
        }
        return best;
    }
}
