package org.ibscope.phy.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.BitErrors;
import org.junit.jupiter.api.Test;

class CountsSinceTest {
    private static final PortId PORT = new PortId(new Guid(1), 1);

    /** The device gives a symbol BER of 2e-14 for its totals. */
    private static Cables reading(long seconds, long bits, long errors) {
        BitErrors.Fields symbol = BitErrors.fields(BerKind.SYMBOL);
        RegisterValues values = new RegisterValues();
        values.add(BitErrors.REGISTER
                .request()
                .set(BitErrors.MILLIS, 1000 * seconds)
                .set(BitErrors.BITS, bits)
                .set(symbol.count(), errors)
                .set(symbol.coefficient(), 2)
                .set(symbol.magnitude(), 14)
                .build());
        return new Cables(
                Map.of(PORT, new CableEnd(PORT, true, "", true, values, List.of())),
                Cables.Mode.ONCE,
                Set.of(),
                Set.of(),
                Instant.now());
    }

    private static ErrorRate since(Cables start, Cables now) {
        return CountsSince.of(now, start).ends().get(PORT).total(BerKind.SYMBOL).orElseThrow();
    }

    @Test
    void onlyNewBitsAndErrorsCountEvenIfTheBitsWrap() {
        assertThat(since(reading(900, 5000, 70), reading(910, 6000, 70)))
                .isEqualTo(new ErrorRate(0, 0, 1000, 10, false));
        assertThat(since(reading(900, -400, 70), reading(910, 600, 72)))
                .isEqualTo(new ErrorRate(0.002, 2, 1000, 10, false));
    }

    @Test
    void afterAClearingAllIsNew() {
        assertThat(since(reading(900, 5000, 70), reading(10, 1000, 3)).errors()).isEqualTo(3);
    }

    @Test
    void anEndWhoseGrowthIsNotKnownIsLeftOut() {
        assertThat(CountsSince.of(reading(910, 6000, 70), Cables.of(Map.of(), Set.of()))
                        .ends())
                .isEmpty();
        assertThat(CountsSince.of(reading(910, 1L << 60, 0), reading(900, 1L << 59, 0))
                        .ends())
                .isEmpty();
    }

    @Test
    void countersThatHaveNotMovedAreFrozen() {
        Cables now = reading(900, 5000, 70);
        assertThat(CountsSince.of(now, Cables.of(now.ends(), Set.of())).frozen())
                .containsExactly(PORT);
    }
}
