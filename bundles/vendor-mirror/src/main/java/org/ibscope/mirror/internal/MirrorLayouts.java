package org.ibscope.mirror.internal;

import java.util.List;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Layouts;
import org.ibscope.mirror.Lossy;
import org.ibscope.mirror.MirrorFilter;
import org.ibscope.mirror.MirrorPorts;
import org.ibscope.mirror.MirrorRoute;
import org.osgi.service.component.annotations.Component;

@Component
public final class MirrorLayouts implements Layouts {
    static final List<Layout<?>> ALL =
            List.of(MirrorRoute.LAYOUT, MirrorFilter.LAYOUT, MirrorPorts.LAYOUT, Lossy.LAYOUT);

    @Override
    public List<Layout<?>> layouts() {
        return ALL;
    }
}
