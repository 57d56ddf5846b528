package org.ibscope.health.internal.checks;

import java.util.Set;
import org.ibscope.fabric.check.Check;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.LinkWidth;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Finds cables that have lost lanes. */
@Component(service = Check.class)
public final class LinkWidthCheck extends RateCheck<LinkWidth> {
    @Override
    public String id() {
        return "link-width";
    }

    @Override
    String noun() {
        return "width";
    }

    @Override
    @Nullable
    LinkWidth active(LinkRate rate) {
        return rate.width();
    }

    @Override
    Set<LinkWidth> enabled(LinkSettings port) {
        return port.enabledWidths();
    }

    @Override
    Set<LinkWidth> supported(LinkSettings port) {
        return port.supportedWidths();
    }

    @Override
    String repair() {
        return "Lanes failed to train. Reseat both connectors; if the link stays narrow, replace the cable.";
    }

    @Override
    boolean isNeverMeant(LinkWidth width) {
        return width == LinkWidth.X1;
    }

    /** A port that supports only two lanes is half of one that was split on purpose. */
    @Override
    boolean blamesHardware() {
        return false;
    }
}
