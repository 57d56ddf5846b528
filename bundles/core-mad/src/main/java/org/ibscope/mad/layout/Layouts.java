package org.ibscope.mad.layout;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** Attributes that {@code ibscope query} can read by name. Register it as a service. */
@ConsumerType
public interface Layouts {
    List<Layout<?>> layouts();
}
