package org.ibscope.joblogs.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReadersTest {
    private static final List<String> PREFIXES = List.of(
            "",
            " 43: ",
            "[rank43]:",
            "gpu9: ",
            "[2026-01-02 03:10:12] ",
            "Tue Feb  3 20:11:35 2026[1,371]<stderr>:",
            "9%|#| [1.2it/s]");

    private static void holds(String line, String... expected) {
        for (String prefix : PREFIXES) {
            assertThat(Stream.of(new NcclReader(), new UcxReader())
                            .filter(reader -> reader.markers().stream().anyMatch(line::contains))
                            .flatMap(reader -> reader.read(prefix + line).stream())
                            .map(entry ->
                                    String.join("|", entry.kind().name(), entry.host(), entry.device(), entry.peer())))
                    .as(prefix + line)
                    .containsExactly(expected);
        }
    }

    private static void nccl(String message, String... expected) {
        holds("n-1.lab:55:56 [3] transport/net_ib.cc:16 NCCL WARN " + message, expected);
    }

    @Test
    void ncclCompletionsOfEveryRelease() {
        String from = "Got completion from peer 192.0.2.1<4> with ";
        nccl("NET/IB : Got completion with error 12, opcode 0, len 0, vendor err 129", "NO_ANSWER|n-1.lab||");
        nccl("NET/IB : " + from + "error 4, opcode 0, len 0, vendor err 81 (Send)", "HOST_ERROR|n-1.lab||192.0.2.1");
        nccl("NET/IBP:" + from + "status=12 opcode=0 len=0 vendor err 129 (Send)", "NO_ANSWER|n-1.lab||192.0.2.1");
        nccl(
                "NET/IB: " + from + "status=5 opcode=0 len=0 vendor err 249 (Recv) hca mlx5_5",
                "FLUSH|n-1.lab|mlx5_5|192.0.2.1");
        nccl(
                "NET/IB: " + from + "status=IBV_WC_RETRY_EXC_ERR(12) opcode=IBV_WC_SEND(0) vendor_err=129  hca mlx5_5",
                "NO_ANSWER|n-1.lab|mlx5_5|192.0.2.1");
        nccl(
                "NET/IB : " + from + "status=12 opcode=0 len=0 vendor err 129 (Recv) localGid ::1 remoteGids::2",
                "ROCE_ERROR|n-1.lab||192.0.2.1");
        nccl(
                "NET/IB : Got completion from peer fe80::2:3%ib0<5> with error 21, opcode 0",
                "OTHER_ERROR|n-1.lab||fe80::2:3%ib0");
    }

    @Test
    void ncclEventsAndAddresses() {
        nccl("NET/IB : Got async event : port error", "PORT_FAILED|n-1.lab||");
        nccl("NET/IB : mlx5_2:1 Got non-fatal async event: port error(10)", "PORT_FAILED|n-1.lab|mlx5_2:1|");
        nccl("NET/IB : mlx5_2:1 async fatal event: local catastrophic error", "PORT_FAILED|n-1.lab|mlx5_2:1|");
        nccl("NET/IB : mlx5_2:1 Got async error event: client reregistration");
        nccl(
                "NET/IB : Using [0]mlx5_0:1/IB [1]mlx5_1:1/RoCE [RO]; OOB eth0:192.0.2.3<0>",
                "OWN_ADDRESS|n-1.lab||192.0.2.3");
        nccl(
                "NET/IB : Using [0]mlx5_1:1/RoCE ; OOB eth0:192.0.2.3<0>",
                "OWN_ADDRESS|n-1.lab||192.0.2.3",
                "ONLY_ROCE|n-1.lab||");
    }

    @Test
    void ucxOfEveryRelease() {
        for (String start : List.of("[n1:41200:0:41200] ", "[n1:680  :0:680] ", "[n1:746 :a]  ", "n1:7:0:7] ")) {
            String at = start + "ib_mlx5_log.c:177  ";
            holds(
                    at + "Transport retry count exceeded on mlx5_9:1/IB (synd 0x15 vend 0x81 hw_synd 0/0)",
                    "NO_ANSWER|n1|mlx5_9:1|");
            holds(
                    at + "Transport retry count exceeded on mlx5_9:1/RoCE (synd 0x15 vend 0x81 hw_synd 0/0)",
                    "ROCE_ERROR|n1|mlx5_9:1|");
            holds(
                    at + "UCX  DIAG  Remote access on mlx5_9:1/IB (synd 0x13 vend 0x88 hw_synd 0/0)",
                    "HOST_ERROR|n1|mlx5_9:1|");
            holds(
                    at
                            + "FATAL: Error on mlx5_3:1 QP 0xe6 wqe[7]: Transport retry count exceeded (synd 0x15 vend 0x81) opcode SEND",
                    "NO_ANSWER|n1|mlx5_3:1|");
            holds(at + "DCI QP 0x9 wqe[2]: SEND s-e [rqpn 0x7 rlid 107] [inl len 26]", "PEER|n1||LID 107");
            holds(
                    at + "RC QP 0x1 wqe[3]: SEND --e [inl len 18] [rqpn 0x2 dlid=9 sl=0 port=1 src_path_bits=0]",
                    "PEER|n1||LID 9");
            holds(at + "RC QP 0x1 wqe[3]: SEND s-e [va 0x1 len 4 lkey 0x7]");
            holds(
                    at
                            + "send completion with error: transport retry counter exceeded [qpn 0x1 wrid 0x2 vendor_err 0x81]",
                    "NO_ANSWER|n1||");
            holds(at + "IB Async event on mlx5_0: port error on port 2", "PORT_FAILED|n1|mlx5_0:2|");
            holds(at + "IB Async event on mlx5_0: SRQ-attached QP 0x14 was flushed");
        }
    }
}
