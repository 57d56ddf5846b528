package org.ibscope.phy.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.FanList;
import org.ibscope.phy.internal.registers.Register;
import org.ibscope.phy.internal.registers.Registers;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.junit.jupiter.api.Test;

/** Whatever bytes a device gives, they can be shown, saved and opened again. */
class SavedRegistersTest {
    @Property(tries = 200, seed = "15")
    void anyBytesAreDecodedAndSurviveASnapshot(@ForAll long seed) {
        Random random = new Random(seed);
        RegisterValues values = new RegisterValues();
        for (Register<?> register : Registers.ALL) {
            byte[] bytes = new byte[register.layout().size()];
            random.nextBytes(bytes);
            Arrays.fill(bytes, random.nextInt(2 * bytes.length) % (bytes.length + 1), bytes.length, (byte) 0);
            values.add(register.layout().decode(bytes, 0));
        }
        CableEnd end = new CableEnd(
                new PortId(new Guid(1), 2), true, "1/2", random.nextBoolean(), values, List.of(values.counts()));
        CableEnd opened = CableEnd.restore(
                JsonInput.parse(Path.of("saved.json"), end.saved().line()),
                new FabricBuilder().build(),
                new HashMap<>());
        Registers.ALL.forEach(
                register -> assertThat(opened.registers().get(register)).isEqualTo(values.get(register)));
        Registers.ALL.forEach(
                register -> assertThat(values.packed().get(register)).isEqualTo(values.get(register)));
        Fabric none = new FabricBuilder().build();
        assertThat(CableQuantities.of(List.of(opened), none, true).toString())
                .isEqualTo(CableQuantities.of(List.of(end), none, true).toString())
                .doesNotContain("\033", "\n");
        assertThat(opened.growth(BerKind.EFFECTIVE)).allMatch(growth -> growth.errors() == 0);
        assertThat(new Device(new Guid(1), opened.registers()).fans()).hasSizeLessThanOrEqualTo(FanList.MOST);
    }

    @Test
    void damagedBytesNameTheFile() {
        assertThatThrownBy(
                        () -> RegisterValues.restore(JsonInput.parse(Path.of("saved.json"), "{\"r\": [\"MTMP=***\"]}")
                                .get("r")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("saved.json");
    }
}
