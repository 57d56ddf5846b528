package org.ibscope.umad.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.transport.DriverFacts;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.PcieState;
import org.ibscope.mad.transport.PcieState.Rate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a tree that is laid out as the kernel's: each device links to its PCI function, below a bridge. */
class SysfsFactsTest {
    @TempDir
    Path sys;

    private void write(String file, String text) throws IOException {
        Files.createDirectories(sys.resolve(file).getParent());
        Files.writeString(sys.resolve(file), text + "\n");
    }

    private void device(String name, String model) throws IOException {
        write("class/" + name + "/hca_type", model);
        Files.createSymbolicLink(
                sys.resolve("class/" + name + "/device"), Files.createDirectories(sys.resolve("bridge/" + name)));
    }

    private DriverFacts facts(String device) {
        Gid gid = new Gid(0, new Guid(1));
        return SysfsFacts.of(
                new Sysfs(sys.resolve("class")),
                new LocalPort(device, 1, "IB", 4, 5, 400, false, Lid.NONE, 0, Lid.NONE, 0, 0, gid, List.of(), null));
    }

    @Test
    void aCounterThatIsNoNumberIsLeftOut() throws IOException {
        device("a", "MT4129");
        write("class/a/ports/1/counters/symbol_error", "N/A (no PMA)");
        write("class/a/ports/1/counters/link_downed", "3");
        write("class/a/ports/1/hw_counters/packet_seq_err", "12");
        assertThat(facts("a"))
                .isEqualTo(new DriverFacts(
                        Map.of(Counter.LINK_DOWNED, 3L), Map.of("packet_seq_err", 12L), false, null, null));
    }

    @Test
    void aVirtualFunctionIsKnownByItsParentOrItsModel() throws IOException {
        device("parent", "MT4129");
        device("child", "other");
        device("guest", "MT4126");
        Files.createSymbolicLink(sys.resolve("bridge/child/physfn"), Path.of("../parent"));
        assertThat(facts("child")).isEqualTo(new DriverFacts(Map.of(), Map.of(), true, "parent", null));
        assertThat(facts("guest")).isEqualTo(new DriverFacts(Map.of(), Map.of(), true, null, null));
    }

    @Test
    void theSlotIsTheBridgeAboveTheFunction() throws IOException {
        device("a", "MT4129");
        write("bridge/a/current_link_speed", "2.5 GT/s PCIe");
        write("bridge/a/current_link_width", "8");
        write("bridge/a/max_link_speed", "32.0 GT/s PCIe");
        write("bridge/a/max_link_width", "16");
        write("bridge/max_link_speed", "8 GT/s");
        write("bridge/max_link_width", "8");
        assertThat(facts("a").pcie()).isEqualTo(new PcieState(new Rate(1, 8), new Rate(5, 16), new Rate(3, 8)));
        write("bridge/max_link_speed", "Unknown");
        write("bridge/max_link_width", "63");
        assertThat(facts("a").pcie().slot()).isEqualTo(Rate.UNKNOWN);
    }
}
