package org.ibscope.health.internal.checks;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.hardware.Cages;
import org.ibscope.fabric.hardware.LinkTraining;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.LinkWidth;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Finds cables that have lost lanes. */
@Component(service = Check.class)
@Finds(kind = Finds.Kind.CABLE, harm = Finds.Harm.SLOW_LINK, onHost = false)
public final class LinkWidthCheck extends RateCheck<LinkWidth> {
    static final String ID = "link-width";

    @Override
    public List<Setting> options() {
        return List.of(ExpectedRate.WIDTH);
    }

    @Override
    public String id() {
        return ID;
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

    /** A port that supports only two lanes is half of one that was split on purpose. */
    @Override
    boolean blamesHardware() {
        return false;
    }

    @Override
    boolean isBuiltSo(Link cable, LinkWidth width, Planes planes) {
        return LinkTraining.isPlane(width, requireNonNull(cable.rate()).speed())
                || (width == LinkWidth.X1 && cable.ends().stream().allMatch(end -> planes.number(end) > 0))
                || (width == LinkWidth.X2 && cable.ends().stream().anyMatch(LinkWidthCheck::isHalfOfSplitPort));
    }

    /** A first half with nothing in the second could as well be a whole port that has lost two lanes. */
    private static boolean isHalfOfSplitPort(Port port) {
        OptionalInt number = Cages.otherHalf(port.node(), port.number());
        if (number.isEmpty()) {
            return false;
        }
        Link other = Optional.ofNullable(port.node().port(number.getAsInt()))
                .map(Link::of)
                .orElse(null);
        LinkRate rate = other == null ? null : other.rate();
        return other == null ? number.getAsInt() < port.number() : rate != null && rate.width() != LinkWidth.X4;
    }

    @Override
    Optional<LinkWidth> expected(Snapshot snapshot) {
        return ExpectedRate.WIDTH.in(snapshot).map(ExpectedRate::width);
    }

    /** Null for three planes, which are a finding already. */
    @Override
    @Nullable
    LinkWidth ofWholeCable(Link link, Planes planes) {
        LinkWidth width = super.ofWholeCable(link, planes);
        int lanes = width == null
                ? 0
                : width.lanes() * LostPlanes.working(link.a().id(), planes).size();
        return Stream.of(LinkWidth.values())
                .filter(each -> each.lanes() == lanes)
                .findAny()
                .orElse(null);
    }

    @Override
    List<Finding> others(Snapshot snapshot) {
        return LostPlanes.in(snapshot.fabric());
    }
}
