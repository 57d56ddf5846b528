package com.example.ibscope;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.NodeType;
import org.osgi.service.component.annotations.Component;

/** Reads each switch's temperature. Metrics, the page, snapshots and diff show it with no more code. */
@Component
public final class TemperatureCollector implements Collector {
    static final String NAME = "chip temperatures";
    static final Quantity TEMPERATURE = Quantity.gauge("example_temperature", "celsius", "How hot a switch's chip is.")
            .withTolerance(5);

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Quantity> quantities() {
        return List.of(TEMPERATURE);
    }

    /** At each sweep of serve. For many questions to each device, choose minutes. */
    @Override
    public Optional<Duration> interval() {
        return Optional.of(Duration.ZERO);
    }

    @Override
    public boolean sendsSmps() {
        return false;
    }

    @Override
    public boolean isIndependent() {
        return true;
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        List<Measurement> values = new ArrayList<>();
        PortReader reader = context.reader(snapshot.fabric());
        for (Node node : snapshot.fabric().nodes(NodeType.SWITCH)) {
            // Port 0 stands for the whole switch.
            Port port = requireNonNull(node.port(0));
            reader.askIfSupported(
                    port,
                    ChipSensor.LAYOUT,
                    0,
                    sensor -> values.add(TEMPERATURE.at(port.id(), sensor.get(ChipSensor.CELSIUS))));
        }
        List<Gap> gaps = reader.finish("the chip's temperature");
        return snapshot.withMeasurements(values).withGaps(gaps);
    }
}
