package org.ibscope.nodecheck.internal;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.transport.PcieState;

/** Whether each adapter has the PCIe lanes and speed that it is meant to have. Many hosts give an adapter less than it could use. */
final class PcieRule {
    static final String ID = "pcie";

    private record AdapterLink(PortReading reading, int index, PcieState pcie) {
        HostPort port() {
            return reading.port;
        }

        /** The two functions of a dual-port card share one link. A storage adapter often has a slower port, and a smaller slot. */
        boolean isTwinOf(AdapterLink other) {
            return !port().device().systemGuid().equals(other.port().device().systemGuid())
                    && port().device().model().equals(other.port().device().model())
                    && pcie.adapter().equals(other.pcie.adapter())
                    && Objects.equals(reading.rate, other.reading.rate);
        }
    }

    private final List<AdapterLink> links;
    private final HostMemory memory;

    PcieRule(List<PortReading> readings, HostMemory memory) {
        this.memory = memory;
        links = readings.stream()
                .flatMap(reading -> {
                    List<PcieState> own = linksOf(reading);
                    return IntStream.range(0, own.size())
                            .mapToObj(index -> new AdapterLink(reading, index, own.get(index)));
                })
                .toList();
    }

    /** The driver knows the slot. The adapter knows its further links, such as that of a PCIe switch on the card. */
    private static List<PcieState> linksOf(PortReading reading) {
        PcieState shown = reading.port.facts().pcie();
        return Stream.concat(
                        Stream.ofNullable(shown),
                        reading.hardware().pcie().stream()
                                .filter(each -> shown == null || !each.now().equals(shown.now())))
                .toList();
    }

    void judge(Verdict verdict) {
        for (AdapterLink link : links) {
            PortMemory remembered = memory.of(link.port());
            PcieState.Rate before = link.index == 0 ? remembered.pcie : PcieState.Rate.UNKNOWN;
            Optional<String> fault = fault(link, PcieState.Rate::lanes, before)
                    .or(() -> fault(link, PcieState.Rate::generation, before));
            verdict.add(ID, link.port(), Evidence.JUDGED);
            if (fault.isPresent()) {
                verdict.fail(
                        ID,
                        link.port(),
                        link.port().device().name() + ": its PCIe link runs at " + link.pcie.now() + ", but "
                                + fault.get(),
                        "With the host off, reseat the adapter and its riser, and check the slot's settings in the BIOS. If the host is built so, give --skip pcie.");
            } else if (link.index == 0) {
                remembered.pcie = link.pcie.now();
            }
        }
    }

    /** What shows that the link should have more lanes, or a later generation. */
    private Optional<String> fault(AdapterLink link, ToIntFunction<PcieState.Rate> measure, PcieState.Rate before) {
        PcieState pcie = link.pcie;
        int now = measure.applyAsInt(pcie.now());
        int adapter = measure.applyAsInt(pcie.adapter());
        int slot = measure.applyAsInt(pcie.slot());
        if (now == 0 || now >= adapter) {
            return Optional.empty();
        }
        if (measure.applyAsInt(before) > now) {
            return Optional.of("it ran at " + before);
        }
        if (slot != 0 && now >= slot) {
            return Optional.empty();
        }
        List<AdapterLink> twins = links.stream().filter(link::isTwinOf).toList();
        Optional<String> better = twins.stream()
                .filter(twin -> measure.applyAsInt(twin.pcie.now()) > now)
                .findFirst()
                .map(twin -> twin.port().device().name() + "'s runs at " + twin.pcie.now());
        if (better.isPresent()) {
            return better;
        }
        // Half the lanes, or a generation or two less, is a usual slot. Nobody builds a host with less.
        boolean isFarBelow = now * 2 < adapter;
        // One bad riser or BIOS setting can slow all twins alike.
        return (twins.isEmpty() ? isFarBelow || (slot != 0 && isBottleneck(link)) : isFarBelow && isBottleneck(link))
                ? Optional.of(
                        "the adapter can do " + pcie.adapter() + (slot == 0 ? "" : " and its slot " + pcie.slot()))
                : Optional.empty();
    }

    private static boolean isBottleneck(AdapterLink link) {
        LinkRate rate = link.reading.rate;
        double carried = link.pcie.now().bytesPerSecond();
        return rate != null
                && carried > 0
                && carried < rate.dataBytesPerSecond().orElse(0);
    }
}
