package org.ibscope.phy.internal.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.mad.layout.Data;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.FecHistogram;
import org.ibscope.phy.internal.registers.Register;
import org.ibscope.phy.internal.registers.Registers;
import org.ibscope.util.JsonInput;

/** The registers that were read at one port or device, as they came. Nothing is added once it is in a snapshot. */
public final class RegisterValues {
    private static final Map<String, Register<?>> BY_NAME =
            Registers.ALL.stream().collect(Collectors.toMap(Register::toString, each -> each));

    private final List<Data<?>> values = new ArrayList<>();

    void add(Data<?> value) {
        values.add(value);
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    public <T> Optional<T> get(Register<T> register) {
        for (Data<?> value : values) {
            if (value.layout().equals(register.layout())) {
                return Optional.of(meaning(register, value));
            }
        }
        return Optional.empty();
    }

    /** For a register that was read with several indexes. */
    public <T> List<T> all(Register<T> register) {
        return values.stream()
                .filter(value -> value.layout().equals(register.layout()))
                .map(value -> meaning(register, value))
                .toList();
    }

    @SuppressWarnings("unchecked") // The callers have compared the layouts.
    private static <T> T meaning(Register<T> register, Data<?> value) {
        return register.of((Data<T>) value);
    }

    /** Only the registers that count, to judge their growth later. */
    RegisterValues counts() {
        RegisterValues counts = new RegisterValues();
        get(BitErrors.REGISTER).map(BitErrors::data).ifPresent(counts::add);
        get(FecHistogram.REGISTER).map(FecHistogram::data).ifPresent(counts::add);
        return counts;
    }

    /** The same with newer values in place of those of the same registers. */
    RegisterValues with(RegisterValues newer) {
        RegisterValues all = new RegisterValues();
        all.values.addAll(newer.values);
        values.stream()
                .filter(old ->
                        newer.values.stream().noneMatch(value -> value.layout().equals(old.layout())))
                .forEach(all::add);
        return all;
    }

    /** Each as NAME=BASE64, without the zeros at its end. A large fabric has several hundred thousand. */
    Stream<String> saved() {
        return values.stream().map(value -> {
            byte[] bytes = value.bytes();
            int length = bytes.length;
            while (length > 0 && bytes[length - 1] == 0) {
                length--;
            }
            return value.layout().name() + "=" + Base64.getEncoder().encodeToString(Arrays.copyOf(bytes, length));
        });
    }

    /** A register that only a later release knows is ignored. */
    static RegisterValues restore(JsonInput saved) {
        RegisterValues restored = new RegisterValues();
        saved.items().forEach(item -> {
            String[] parts = item.text().split("=", 2);
            Register<?> register = BY_NAME.get(parts[0]);
            if (parts.length < 2) {
                throw item.problem("expected a register's name and bytes");
            }
            if (register != null) {
                byte[] bytes = item.here(() -> Base64.getDecoder().decode(parts[1]));
                restored.add(register.layout()
                        .decode(Arrays.copyOf(bytes, register.layout().size()), 0));
            }
        });
        return restored;
    }
}
