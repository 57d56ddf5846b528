package org.ibscope.nodecheck.internal;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Severity;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkWidth;
import org.ibscope.util.Text;

/** Applies every rule to what was read of a host. It reads nothing itself. */
final class HostJudge {
    static final List<String> IDS = List.of(
            PresenceRule.ID,
            RateRule.SPEED,
            RateRule.WIDTH,
            ErrorRule.ID,
            PcieRule.ID,
            PartitionRule.ID,
            RetransmissionRule.ID);

    private HostJudge() {}

    /** Brings {@code memory} up to date, and returns the words for a healthy host. */
    static String judge(
            Host host, List<PortReading> readings, HostMemory memory, Expectations expected, Verdict verdict) {
        List<PortReading> active =
                readings.stream().filter(reading -> reading.port.isActive()).toList();
        new PresenceRule(host, memory)
                .judge(
                        expected.ports(),
                        active.stream()
                                .flatMap(reading -> reading.results.values().stream())
                                .mapToInt(AdapterCheck.Result::hostPorts)
                                .max()
                                .orElse(0),
                        readings.stream()
                                .filter(reading -> reading.holdsModule)
                                .map(reading -> reading.port)
                                .collect(Collectors.toSet()),
                        verdict);
        RateRule rates = new RateRule(expected, active, verdict);
        ErrorRule errors = new ErrorRule(expected, memory.seen, verdict);
        for (PortReading reading : active) {
            PortMemory remembered = memory.of(reading.port);
            reading.notes.forEach(verdict::note);
            rates.judge(reading, remembered);
            if (!verdict.skips(ErrorRule.ID)) {
                errors.judge(reading, remembered);
            }
            // Without the other end, nothing says how wide the link could be.
            if (expected.width() == null && reading.rate != null && reading.rate.width() == LinkWidth.X2) {
                verdict.add(RateRule.WIDTH, reading.port, reading.reached);
            }
            PartitionRule.judge(reading.port, expected.pKeys(), verdict);
            RetransmissionRule.judge(reading.port, remembered, expected.growth(), verdict);
        }
        new PcieRule(active, memory).judge(verdict);
        List<String> seen = active.stream()
                .flatMap(reading -> Stream.ofNullable(reading.rate))
                .map(LinkRate::toString)
                .distinct()
                .sorted()
                .toList();
        return Text.count(host.activePorts(), "port") + " Active" + (seen.isEmpty() ? "" : " at " + Text.all(seen));
    }

    /**
     * Takes over what another bundle's check found at an Active port.
     *
     * @param options those of the check's options that the user gave
     */
    static void addResult(PortReading reading, AdapterCheck check, List<String> options, Verdict verdict) {
        HostPort port = reading.port;
        AdapterCheck.Result result = reading.results.get(check);
        if (result == null) {
            Evidence why = options.isEmpty()
                    ? PortReading.NO_ACCESS
                    : Evidence.missing(
                            Text.all(options) + " could not be checked",
                            "Run node-check as root, on the physical host.");
            check.ids()
                    .forEach(id ->
                            verdict.add(id, port, reading.reached.equals(Evidence.JUDGED) ? why : reading.reached));
            return;
        }
        result.findings()
                .forEach((id, findings) -> findings.stream()
                        .filter(finding -> finding.severity() != Severity.INFO)
                        .forEach(finding -> verdict.fail(id, port, finding.wording(), finding.advice())));
        for (String id : check.ids()) {
            verdict.add(id, port, result.evidence().getOrDefault(id, Evidence.JUDGED));
            result.gaps().forEach(gap -> verdict.add(id, port, Evidence.missing(gap.problem(), gap.advice())));
        }
    }
}
