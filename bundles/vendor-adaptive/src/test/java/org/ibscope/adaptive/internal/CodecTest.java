package org.ibscope.adaptive.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.mad.Lid;
import org.ibscope.mad.layout.Data;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CodecTest {
    private final Random random = new Random(27);

    private byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    @Test
    void aPortIsABitCountedFromTheEndOfItsEntry() {
        for (int round = 0; round < 200; round++) {
            byte[] raw = bytes(64);
            Data<ArGroupTable> block = ArGroupTable.LAYOUT.decode(raw, 0);
            Data.Builder<ArGroupTable> again = ArGroupTable.LAYOUT.builder();
            for (int entry = 0; entry < 2; entry++) {
                int last = 32 * entry + 31;
                assertThat(ArGroupTable.ports(block, entry).stream().toArray())
                        .isEqualTo(IntStream.range(0, 256)
                                .filter(port -> (raw[last - port / 8] >> (port % 8) & 1) != 0)
                                .toArray());
                ArGroupTable.set(again, entry, ArGroupTable.ports(block, entry));
            }
            assertThat(again.build()).isEqualTo(block);
        }
    }

    @Test
    void anEntryIsAStateAPortAndAGroup() {
        for (int round = 0; round < 200; round++) {
            int lid = random.nextInt(Lid.MAX_UNICAST), port = random.nextInt(256), group = random.nextInt(4096);
            Data.Builder<ArLft> block = ArLft.LAYOUT.builder();
            ArLft.set(block, lid, port, group);
            assertThat(ByteBuffer.wrap(block.build().bytes()).getInt(lid % 16 * 4))
                    .isEqualTo(1 << 30 | port << 16 | group);
        }
    }

    @Test
    void aCapabilityIsABitOfABigEndianWord() {
        for (int n = 0; n < 128; n++) {
            Data<Capabilities> one = Capabilities.of(n);
            assertThat(ByteBuffer.wrap(one.bytes()).getInt(n / 32 * 4)).isEqualTo(1 << (n % 32));
            assertThat(IntStream.range(0, 128).filter(each -> Capabilities.has(one, each)))
                    .containsExactly(n);
        }
    }

    @Test
    void theMaskOfServiceLevelsCountsOnlyIfItIsInForce() {
        Data.Builder<ArInfo> info = ArInfo.LAYOUT.builder().set(ArInfo.SL_MASK, 3);
        assertThat(ArInfo.state(info.build()).serviceLevels()).isEqualTo(0xffff);
        assertThat(ArInfo.state(info.set(ArInfo.BY_SL, 1).build()).serviceLevels())
                .isEqualTo(3);
    }

    private AdaptiveTable anyTable() {
        int[] @Nullable [] groups = new int[random.nextInt(20)][];
        Arrays.setAll(
                groups,
                i -> random.nextBoolean()
                        ? null
                        : BitSet.valueOf(bytes(random.nextInt(33))).stream().toArray());
        short[] groupOfLid = new short[1 + random.nextInt(100)];
        byte[] ports = bytes(groupOfLid.length);
        for (int lid = 0; lid < ports.length; lid++) {
            groupOfLid[lid] = (short) random.nextInt(AdaptiveTable.UNREAD, groups.length);
            ports[lid] = groupOfLid[lid] == AdaptiveTable.UNREAD ? -1 : ports[lid];
        }
        return new AdaptiveTable(ports, groupOfLid, groups);
    }

    @Test
    void aSavedTableComesBackOrIsRefused() {
        for (int round = 0; round < 100; round++) {
            AdaptiveTable table = anyTable();
            String text = SavedAdaptiveRouting.encode(table);
            assertThat(SavedAdaptiveRouting.decode(text, new SharedArrays()))
                    .usingRecursiveComparison()
                    .isEqualTo(table);

            byte[] damaged = Base64.getDecoder().decode(text);
            damaged[damaged.length - 1 - random.nextInt(4)] ^= 1;
            for (String bad : List.of(
                    text.substring(0, random.nextInt(text.length() - 4)),
                    Base64.getEncoder().encodeToString(damaged))) {
                assertThatThrownBy(() -> SavedAdaptiveRouting.decode(bad, new SharedArrays()))
                        .isInstanceOf(InputException.class);
            }
        }
    }
}
