package org.ibscope.replay.internal;

import java.util.List;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.DriverFacts;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.Transport;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;

/** Another transport, with all that it tells of the host noted. */
record RecordingTransport(Transport real, Recording recording) implements Transport {
    @Override
    public String name() {
        return real.name();
    }

    @Override
    public List<LocalDevice> devices() {
        return recording.note(
                Question.DEVICES, real::devices, all -> all.stream().map(HostJson::of));
    }

    @Override
    public List<String> deviceNames() {
        return recording.note(
                Question.NAMES,
                real::deviceNames,
                all -> all.stream().map(name -> Json.object().put("device", name)));
    }

    @Override
    public LocalPort choose(@Nullable String device, int port) {
        return recording.note(
                new Question(Question.CHOOSE, device, port), () -> real.choose(device, port), HostJson::of);
    }

    @Override
    public LocalPort chooseAccessible(@Nullable String device, int port) {
        return recording.note(
                new Question(Question.CHOOSE_ACCESSIBLE, device, port),
                () -> real.chooseAccessible(device, port),
                HostJson::of);
    }

    @Override
    public List<LocalPort> fabricPorts() {
        return recording.note(
                Question.FABRIC_PORTS, real::fabricPorts, all -> all.stream().map(HostJson::of));
    }

    @Override
    public DriverFacts driverFacts(LocalPort port) {
        return recording.note(Question.about(Question.FACTS, port), () -> real.driverFacts(port), HostJson::of);
    }

    @Override
    public Channel open(LocalPort port) {
        // Another command may ask these of the replay.
        if (!recording.has(Question.NAMES)) {
            devices();
            deviceNames();
            fabricPorts().forEach(this::driverFacts);
        }
        return new RecordingChannel(
                recording.note(Question.about(Question.OPEN, port), () -> real.open(port), any -> HostJson.of(port)),
                port,
                recording);
    }
}
