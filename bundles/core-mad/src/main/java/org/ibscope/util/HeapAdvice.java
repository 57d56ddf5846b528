package org.ibscope.util;

/** What to tell a user when Java has run out of memory. */
public final class HeapAdvice {

    private static final double GIB = 1 << 30;

    private HeapAdvice() {}

    /** A sentence that names about twice this run's limit. */
    public static String text() {
        return text(Runtime.getRuntime().maxMemory());
    }

    /** Java tells a little less than -Xmx, so this rounds up. */
    static String text(long limit) {
        return "Allow more, as in IBSCOPE_JAVA_OPTS=-Xmx" + (long) Math.ceil(2 * (limit / GIB)) + "g.";
    }
}
