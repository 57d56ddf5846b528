package org.ibscope.phy.internal.read;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.FecHistogram;
import org.ibscope.phy.internal.registers.Register;
import org.ibscope.phy.internal.registers.Registers;
import org.ibscope.util.JsonInput;

/** The registers that were read at one port or device, as they came. Nothing is added once it is in a snapshot. */
public final class RegisterValues {
    private static final List<Layout<?>> LAYOUTS =
            Registers.ALL.stream().<Layout<?>>map(Register::layout).toList();
    private static final Map<String, Register<?>> BY_NAME =
            Registers.ALL.stream().collect(Collectors.toMap(Register::toString, each -> each));

    /** Stands for the bytes of a refused register in a file. */
    private static final String REFUSED = "-";

    private static final byte[] NOT_PACKED = {};

    private final List<Data<?>> values;

    /** In place of the values: for each its place in the list of registers, and then its bytes, eight at a time behind a mask of those that are not zero. */
    private final byte[] packed;

    /** A bit for each register that the device said that it lacks, by its place in the list of registers. */
    private int refused;

    RegisterValues() {
        this(new ArrayList<>(0), NOT_PACKED, 0);
    }

    private RegisterValues(List<Data<?>> values, byte[] packed, int refused) {
        this.values = values;
        this.packed = packed;
        this.refused = refused;
    }

    /** The same in a third of the memory, for serve to keep. It is slower to ask. */
    RegisterValues packed() {
        ByteBuffer out = ByteBuffer.allocate(256 * values().size());
        for (Data<?> value : values()) {
            out.put((byte) LAYOUTS.indexOf(value.layout()));
            byte[] bytes = value.bytes();
            for (int group = 0; group < bytes.length; group += Byte.SIZE) {
                int maskAt = out.position();
                int mask = 0;
                out.put((byte) 0);
                for (int at = group; at < Math.min(bytes.length, group + Byte.SIZE); at++) {
                    if (bytes[at] != 0) {
                        mask |= 1 << (at - group);
                        out.put(bytes[at]);
                    }
                }
                out.put(maskAt, (byte) mask);
            }
        }
        return new RegisterValues(List.of(), Arrays.copyOf(out.array(), out.position()), refused);
    }

    RegisterValues unpacked() {
        return packed.length == 0 ? this : new RegisterValues(values(), NOT_PACKED, refused);
    }

    private List<Data<?>> values() {
        if (packed.length == 0) {
            return values;
        }
        List<Data<?>> all = new ArrayList<>();
        for (int next = 0; next < packed.length; ) {
            Layout<?> layout = LAYOUTS.get(packed[next++]);
            byte[] bytes = new byte[layout.size()];
            for (int group = 0; group < bytes.length; group += Byte.SIZE) {
                for (int mask = packed[next++] & 0xff; mask != 0; mask &= mask - 1) {
                    bytes[group + Integer.numberOfTrailingZeros(mask)] = packed[next++];
                }
            }
            all.add(layout.decode(bytes, 0));
        }
        return all;
    }

    void add(Data<?> value) {
        values.add(value);
    }

    void refuse(Register<?> register) {
        refused |= bit(register);
    }

    /** For a file that does not tell refusals from absence, and has a gap for whatever stayed unanswered. */
    void refuseAbsent() {
        Registers.ALL.stream().filter(register -> get(register).isEmpty()).forEach(this::refuse);
    }

    public boolean isRefused(Register<?> register) {
        return (refused & bit(register)) != 0;
    }

    /** Whether the device gave it, or said that it lacks it. */
    public boolean isAnswered(Register<?> register) {
        return isRefused(register) || get(register).isPresent();
    }

    private static int bit(Register<?> register) {
        return 1 << Registers.ALL.indexOf(register);
    }

    boolean isEmpty() {
        return values().isEmpty();
    }

    public <T> Optional<T> get(Register<T> register) {
        List<Data<?>> all = values();
        for (int i = 0; i < all.size(); i++) {
            Data<?> value = all.get(i);
            if (value.layout().equals(register.layout())) {
                return Optional.of(meaning(register, value));
            }
        }
        return Optional.empty();
    }

    /** For a register that was read with several indexes. */
    public <T> List<T> all(Register<T> register) {
        return values().stream()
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
        all.refused = refused | newer.refused;
        all.values.addAll(newer.values());
        values().stream()
                .filter(old -> newer.values().stream()
                        .noneMatch(value -> value.layout().equals(old.layout())))
                .forEach(all::add);
        return all;
    }

    /** Each as NAME=BASE64, without the zeros at its end. A large fabric has several hundred thousand. */
    Stream<String> saved() {
        Stream<String> read = values().stream().map(value -> {
            byte[] bytes = value.bytes();
            int length = bytes.length;
            while (length > 0 && bytes[length - 1] == 0) {
                length--;
            }
            return value.layout().name() + "=" + Base64.getEncoder().encodeToString(Arrays.copyOf(bytes, length));
        });
        return Stream.concat(
                read, Registers.ALL.stream().filter(this::isRefused).map(register -> register + "=" + REFUSED));
    }

    static RegisterValues restore(JsonInput saved) {
        return restore(saved, new HashMap<>());
    }

    /** A register as a file has it, and as it was read. */
    record Restored(String text, Data<?> value) {}

    /**
     * A register that only a later release knows is ignored.
     *
     * @param latest the last value of each register. Half of a port's are the same as at the port before, and are shared
     */
    static RegisterValues restore(JsonInput saved, Map<Register<?>, Restored> latest) {
        RegisterValues restored = new RegisterValues();
        saved.items().forEach(item -> {
            String text = item.text();
            int sign = text.indexOf('=');
            if (sign < 0) {
                throw item.problem("expected a register's name and bytes");
            }
            Register<?> register = BY_NAME.get(text.substring(0, sign));
            String encoded = text.substring(sign + 1);
            if (register != null && encoded.equals(REFUSED)) {
                restored.refuse(register);
            } else if (register != null) {
                Restored last = latest.get(register);
                if (last == null || !last.text.equals(text)) {
                    byte[] bytes = item.here(() -> Base64.getDecoder().decode(encoded));
                    last = new Restored(
                            text,
                            register.layout()
                                    .decode(
                                            Arrays.copyOf(
                                                    bytes, register.layout().size()),
                                            0));
                    latest.put(register, last);
                }
                restored.add(last.value);
            }
        });
        return restored;
    }
}
