package org.ibscope.command;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.osgi.annotation.bundle.Capability;
import org.osgi.service.component.annotations.ComponentPropertyType;

/**
 * The name by which users call an {@link IbCommand}. It becomes the service property {@value #PROPERTY}, and a
 * capability {@code ibscope.command} in the bundle's manifest.
 */
@ComponentPropertyType
@Capability(namespace = "ibscope.command", name = "${#value}")
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface CommandName {
    /** Tells Declarative Services how the property's name begins. */
    String PREFIX_ = "ibscope.";

    String PROPERTY = "ibscope.command.name";

    String value();
}
