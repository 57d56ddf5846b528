package org.ibscope.fabric.names;

import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** The kind of file that an option takes, if it names nodes. A support bundle packs only such files. Register it as a service. */
public interface NamingFile {
    /** Without its dashes. */
    String option();

    /** A file that says the same with other names, and holds no other text of the first. */
    String renamed(Path file, UnaryOperator<String> names);
}
