package org.ibscope.health;

import java.nio.file.Path;
import org.ibscope.fabric.check.Setting;
import org.osgi.annotation.versioning.ConsumerType;

/** A further form in which check writes its report to a file. Register it as a service. */
@ConsumerType
public interface ReportFormat {
    /** The option that names the file. */
    Setting option();

    /**
     * The file's content.
     *
     * @param file as the user named it, which may choose the form
     * @param caption plain text that says what was checked, and when
     */
    byte[] render(Reports reports, Path file, String caption);
}
