package org.ibscope.health.internal.checks;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.LinkSpeed;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Finds cables that run slowly. */
@Component(service = Check.class)
@Finds(kind = Finds.Kind.CABLE, harm = Finds.Harm.SLOW_LINK, onHost = false)
public final class LinkSpeedCheck extends RateCheck<LinkSpeed> {
    @Override
    public List<Setting> options() {
        return List.of(ExpectedRate.SPEED);
    }

    @Override
    public String id() {
        return "link-speed";
    }

    @Override
    String noun() {
        return "speed";
    }

    @Override
    @Nullable
    LinkSpeed active(LinkRate rate) {
        return rate.speed();
    }

    @Override
    Set<LinkSpeed> enabled(LinkSettings port) {
        return port.enabledSpeeds();
    }

    @Override
    Set<LinkSpeed> supported(LinkSettings port) {
        return port.supportedSpeeds();
    }

    @Override
    String repair() {
        return "Check that the cable is rated for more. Reseat it or reset the port; if the link stays slow, replace the cable.";
    }

    @Override
    boolean blamesHardware() {
        return true;
    }

    @Override
    boolean isBuiltSo(Link cable, LinkSpeed speed, Planes planes) {
        return false;
    }

    @Override
    Map<PortId, LinkSpeed> ratings(Snapshot snapshot) {
        Map<PortId, LinkSpeed> ratings = new HashMap<>();
        snapshot.measurements()
                .of(CableSerial.TOP_SPEED)
                .forEach(rating -> Stream.of(LinkSpeed.values())
                        .filter(speed -> speed.name().equals(rating.text()))
                        .forEach(speed -> ratings.put(rating.port(), speed)));
        return ratings;
    }

    @Override
    Set<String> fallsBackWith() {
        return Set.of(LinkWidthCheck.ID);
    }

    @Override
    Optional<LinkSpeed> expected(Snapshot snapshot) {
        return ExpectedRate.SPEED.in(snapshot).map(ExpectedRate::speed);
    }
}
