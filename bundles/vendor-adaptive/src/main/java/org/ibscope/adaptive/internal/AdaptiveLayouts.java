package org.ibscope.adaptive.internal;

import java.util.List;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Layouts;
import org.osgi.service.component.annotations.Component;

@Component
public final class AdaptiveLayouts implements Layouts {
    static final List<Layout<?>> ALL =
            List.of(Capabilities.LAYOUT, ArInfo.LAYOUT, PlftInfo.LAYOUT, ArLft.LAYOUT, ArGroupTable.LAYOUT);

    @Override
    public List<Layout<?>> layouts() {
        return ALL;
    }
}
