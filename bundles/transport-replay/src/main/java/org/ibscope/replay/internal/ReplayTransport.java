package org.ibscope.replay.internal;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.DriverFacts;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.Transport;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** The host and the fabric of a capture file, which is read at first use. */
@Component
public final class ReplayTransport implements Transport {
    private final Function<String, @Nullable String> properties;
    private @Nullable Capture capture;

    @Activate
    public ReplayTransport(BundleContext context) {
        properties = context::getProperty;
    }

    private synchronized Capture capture() {
        if (capture == null) {
            capture = new Capture(path("ibscope.replay"), path("ibscope.state"));
        }
        return capture;
    }

    private Path path(String property) {
        return Path.of(requireNonNull(properties.apply(property)));
    }

    @Override
    public String name() {
        return "replay";
    }

    private <T> List<T> list(Question question, Function<JsonInput, T> reader) {
        return capture()
                .answer(question)
                .orElseThrow(() -> lacks("nothing of its host's adapters"))
                .items()
                .map(reader)
                .toList();
    }

    private InputException lacks(String what) {
        return new InputException(path("ibscope.replay") + " holds " + what);
    }

    @Override
    public List<LocalDevice> devices() {
        return list(Question.DEVICES, HostJson::device);
    }

    @Override
    public List<String> deviceNames() {
        return list(Question.NAMES, each -> HostJson.text(each.get("device")));
    }

    @Override
    public List<LocalPort> fabricPorts() {
        return list(Question.FABRIC_PORTS, HostJson::port);
    }

    @Override
    public LocalPort choose(@Nullable String device, int port) {
        return choose(new Question(Question.CHOOSE, device, port));
    }

    @Override
    public LocalPort chooseAccessible(@Nullable String device, int port) {
        return choose(new Question(Question.CHOOSE_ACCESSIBLE, device, port));
    }

    /** What the host chose. If it was asked in other words, the first port that fits and was used. */
    private LocalPort choose(Question question) {
        List<LocalPort> used = capture().usedPorts();
        return capture()
                .answer(question)
                .map(HostJson::port)
                .or(() -> used.stream()
                        .filter(port ->
                                question.device() == null || port.device().equals(question.device()))
                        .filter(port -> question.port() == 0 || port.number() == question.port())
                        .findFirst())
                .orElseThrow(() -> lacks(
                        used.isEmpty()
                                ? "no MADs"
                                : "only the MADs of "
                                        + String.join(
                                                ", ",
                                                used.stream()
                                                        .map(LocalPort::name)
                                                        .toList())));
    }

    @Override
    public DriverFacts driverFacts(LocalPort port) {
        return capture()
                .answer(Question.about(Question.FACTS, port))
                .map(HostJson::facts)
                .orElse(DriverFacts.NONE);
    }

    @Override
    public Channel open(LocalPort port) {
        LocalPort opened = capture()
                .answer(Question.about(Question.OPEN, port))
                .map(HostJson::port)
                .orElseThrow(() -> new IbException("nothing was recorded through " + port.name()));
        return new ReplayChannel(opened, capture().answersAt(port.name()));
    }
}
