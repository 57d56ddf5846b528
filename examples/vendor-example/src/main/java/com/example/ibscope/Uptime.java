package com.example.ibscope;

import java.util.List;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Layouts;
import org.ibscope.mad.layout.MadClass;
import org.osgi.service.component.annotations.Component;

/** An attribute. Registered as a service, it can be read with {@code ibscope query Uptime LID}. */
@Component
public final class Uptime implements Layouts {
    static final Layout<Uptime> LAYOUT = Layout.of("Uptime", MadClass.vendor(0x0a, 0), 0x17, 40);
    static final Field<Uptime> SECONDS = LAYOUT.field("Seconds", 288, 32);

    @Override
    public List<Layout<?>> layouts() {
        return List.of(LAYOUT);
    }
}
