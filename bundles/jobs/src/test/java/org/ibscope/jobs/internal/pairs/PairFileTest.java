package org.ibscope.jobs.internal.pairs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PairFileTest {
    private static final String RUN = """
                                RDMA_Write %sBW Test
             Dual-port       : OFF\t\tDevice         : mlx5_0
             local address: LID 0x0b QPN 0x0047 PSN 0x1 RKey 0x1 VAddr 0x1
             remote address: LID 0x1c QPN 0x0048 PSN 0x2 RKey 0x2 VAddr 0x2
             #bytes     #iterations    BW peak[%2$s/sec]    BW average[%2$s/sec]   MsgRate[Mpps]
             %3$s
            """;

    @TempDir
    Path folder;

    private List<String> read(String text) throws IOException {
        return PairFile.read(Files.writeString(folder.resolve("f"), text)).results().stream()
                .map(each -> String.format(
                        Locale.ROOT, "%s %s %.0f %s", each.from(), each.to(), each.bandwidth(), each.passed()))
                .toList();
    }

    @Test
    void tablesAsPeopleWriteThemAreAlike() throws IOException {
        for (String text : List.of(
                "a1:mlx5_0,b1:mlx5_0,390.4",
                "```\nFROM,TO,GB/S\na1:mlx5_0,b1:mlx5_0,390.4\n```",
                "Test of 3 May\n\nQuelle;Ziel;Wert\na1:mlx5_0;b1:mlx5_0;390,4\n;;\n",
                "round,server,client,hca,lat usec,BW GB/s\n1,a1,b1,mlx5_0,1.2,48.8",
                "| A | B | MiB/s |\n|---|---|---|\n| a1:mlx5_0 | b1:mlx5_0 | 46540 |",
                "from,to,\"BW\nGb/s\",note\na1:mlx5_0,b1:mlx5_0,390.4,\"ran twice,\nby hand\"",
                "\"Big\" test\nfrom,to,Gb/s\n\"a1:mlx5_0\", \"b1:mlx5_0\", 390.4",
                "src  dst  peak  average\na1:mlx5_0   b1:mlx5_0  399  390")) {
            assertThat(read(text)).as(text).containsExactly("a1:mlx5_0 b1:mlx5_0 390 null");
        }
        assertThat(read("x,y,failed\na,b,yes\na,c,no")).containsExactly("a b NaN false", "a c NaN true");
        assertThat(read("from,to,Gb/s\nn01,n02,\nn01,n03,FAIL\nn02,n03,1"))
                .containsExactly("n01 n02 NaN null", "n01 n03 NaN false", "n02 n03 1 null");
    }

    @Test
    void whatIsUnclearIsRefused() {
        assertThatThrownBy(() -> read("a,b,1\na,c,3x9\nb,c,2")).hasMessageContaining("3x9");
        assertThatThrownBy(() -> read("a,b,1,2")).hasMessageContaining("which column is the result");
        assertThatThrownBy(() -> read("a;b;46,500")).hasMessageContaining("not clear");
        assertThatThrownBy(() -> read("a,b,390,ok\na,c,391,\"ok\nb,c,90,bad"))
                .hasMessageContaining("2: a quote is not closed");
        assertThatThrownBy(() -> read("hello")).hasMessageContaining("neither");
        assertThatThrownBy(() -> read(RUN.formatted("", "Gb", "").replace("0x0b", "0000")))
                .hasMessageContaining("RoCE");
    }

    @Test
    void perftestGivesOneDirectionInGigabits() throws IOException {
        String plain = RUN.formatted("", "MB", "65536      5000     46600.00     46540.00\t\t   0.744");
        assertThat(read(plain
                        + RUN.formatted("Bidirectional ", "Gb", "65536   5000   0.00   400.00   0.7")
                        + RUN.formatted("", "Gb", "Failed status 12: wr_id 0 syndrom 0x81")))
                .containsExactly("0x0b 0x1c 390 null", "0x0b 0x1c 200 null", "0x0b 0x1c NaN false");
        assertThat(read(plain.lines()
                        .map(line -> " 0: " + line + "\n 1: " + line.replace("0x0b", "0x0c") + "\n")
                        .collect(Collectors.joining())))
                .containsExactly("0x0b 0x1c 390 null", "0x0c 0x1c 390 null");
    }
}
