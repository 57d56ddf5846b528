package org.ibscope.launcher;

import java.util.List;

/**
 * What one component of a bundle offers and references. Services go by the names of their interfaces.
 *
 * @param immediate whether it runs as soon as its bundle starts, without being asked for
 */
record ComponentInfo(
        List<String> commands,
        List<String> provides,
        List<String> required,
        List<String> optional,
        boolean immediate) {}
