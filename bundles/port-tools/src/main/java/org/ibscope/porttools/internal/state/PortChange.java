package org.ibscope.porttools.internal.state;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.ibscope.mad.Lid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * What ibportstate's operands ask for.
 *
 * @param fdr10 the value for MlnxExtPortInfo, or null to leave that alone
 */
record PortChange(
        Action action,
        Map<Field<PortInfo>, Long> values,
        @Nullable Long fdr10) {
    /** What is done to the two states. 0 changes nothing. */
    enum Action {
        QUERY(0, 0),
        ENABLE(0, PortInfo.POLLING),
        ON(0, PortInfo.POLLING),
        RESET(0, PortInfo.POLLING),
        DISABLE(0, PortInfo.DISABLED),
        OFF(0, PortInfo.DISABLED),
        DOWN(PortInfo.DOWN, 0),
        ARM(PortInfo.ARMED, 0),
        ACTIVE(PortInfo.ACTIVE, 0);

        private final int state;
        private final int physicalState;

        Action(int state, int physicalState) {
            this.state = state;
            this.physicalState = physicalState;
        }
    }

    private record SettableField(Field<PortInfo> field, long min, long max) {}

    private static final Map<String, SettableField> SETTINGS = Map.of(
            "speed", new SettableField(PortInfo.SPEED_ENABLED, 0, 15),
            "width", new SettableField(PortInfo.WIDTH_ENABLED, 0, 255),
            "vls", new SettableField(PortInfo.OPERATIONAL_VLS, 1, 5),
            "mtu", new SettableField(PortInfo.NEIGHBOR_MTU, 1, 5),
            "lid", new SettableField(PortInfo.LID, 1, Lid.MAX_UNICAST),
            "smlid", new SettableField(PortInfo.SM_LID, 1, Lid.MAX_UNICAST),
            "lmc", new SettableField(PortInfo.LMC, 0, 7),
            "mkeylease", new SettableField(PortInfo.M_KEY_LEASE_PERIOD, 0, 0xffff),
            "mkeyprot", new SettableField(PortInfo.M_KEY_PROTECT_BITS, 0, 3));

    /** In a Set, 0 leaves these as they are, and all ones enable all that is supported. */
    private static final List<Field<PortInfo>> RATES = List.of(
            PortInfo.WIDTH_ENABLED, PortInfo.SPEED_ENABLED, PortInfo.EXT_SPEED_ENABLED, PortInfo.EXT2_SPEED_ENABLED);

    /** @param key reads an M_Key */
    static PortChange parse(List<String> operands, ToLongFunction<String> key) {
        Action action = null;
        Long fdr10 = null;
        Map<Field<PortInfo>, Long> values = new HashMap<>();
        for (Iterator<String> words = operands.iterator(); words.hasNext(); ) {
            String word = words.next();
            SettableField setting = SETTINGS.get(word);
            if (setting != null) {
                values.put(setting.field(), Numbers.parse(word, value(word, words), setting.min(), setting.max()));
            } else if (word.equals("espeed")) {
                // One number for two fields: the second lies above the first, so XDR is 32.
                long span = PortInfo.EXT_SPEED_ENABLED.max() + 1;
                long speeds =
                        Numbers.parse(word, value(word, words), 0, span * (PortInfo.EXT2_SPEED_ENABLED.max() + 1) - 1);
                values.put(PortInfo.EXT_SPEED_ENABLED, speeds % span);
                values.put(PortInfo.EXT2_SPEED_ENABLED, speeds / span);
            } else if (word.equals("mkey")) {
                values.put(PortInfo.M_KEY, key.applyAsLong(value(word, words)));
            } else if (word.equals("fdr10")) {
                fdr10 = Numbers.parse(word, value(word, words), 0, 1);
            } else {
                Action next = action(word);
                if (action != null) {
                    throw new InputException(
                            action.name().toLowerCase(Locale.ROOT) + " and " + word + " cannot be done at once");
                }
                action = next;
            }
        }
        long width = values.getOrDefault(PortInfo.WIDTH_ENABLED, 0L);
        if (width > 31 && width != PortInfo.WIDTH_ENABLED.max()) {
            throw new InputException(
                    "width " + width + " is neither a mask up to 31, nor 255 for all that the port supports");
        }
        return new PortChange(action == null ? Action.QUERY : action, Map.copyOf(values), fdr10);
    }

    private static String value(String word, Iterator<String> words) {
        if (!words.hasNext()) {
            throw new InputException(word + " needs a value");
        }
        return words.next();
    }

    private static Action action(String word) {
        return Arrays.stream(Action.values())
                .filter(action -> action.name().toLowerCase(Locale.ROOT).equals(word))
                .findAny()
                .orElseThrow(() -> new InputException(
                        "There is no operation " + Text.quote(word) + "; ibportstate --help lists them"));
    }

    boolean writes() {
        return action != Action.QUERY || !values.isEmpty() || fdr10 != null;
    }

    boolean disables() {
        return action.physicalState == PortInfo.DISABLED;
    }

    /** Whether a link that is up drops and trains again. */
    boolean bounces() {
        return action.physicalState == PortInfo.POLLING || action.state == PortInfo.DOWN;
    }

    boolean setsRates() {
        return RATES.stream().anyMatch(field -> values.getOrDefault(field, 0L) != 0);
    }

    boolean setsXdr() {
        return values.getOrDefault(PortInfo.EXT2_SPEED_ENABLED, 0L) != 0;
    }

    boolean setsKeyFields() {
        return Stream.of(PortInfo.M_KEY, PortInfo.M_KEY_LEASE_PERIOD, PortInfo.M_KEY_PROTECT_BITS)
                .anyMatch(values::containsKey);
    }

    /** The Set's data, from what the port has now. */
    Data<PortInfo> request(Data<PortInfo> now) {
        Data.Builder<PortInfo> set = PortInfo.unchanged(now)
                .set(PortInfo.STATE, action.state)
                .set(PortInfo.PHYSICAL_STATE, action.physicalState);
        values.forEach(set::set);
        return set.build();
    }

    /** What the port has now, with the enabled rates that the Set would leave. */
    Data<PortInfo> withRates(Data<PortInfo> now) {
        Data.Builder<PortInfo> after = now.toBuilder();
        RATES.stream()
                .filter(field -> values.getOrDefault(field, 0L) != 0)
                .forEach(field -> after.set(field, values.getOrDefault(field, 0L)));
        return after.build();
    }

    /** Whether what was read back shows the change. A port may report enabled rates in its own way, so those count as set once they differ. */
    boolean shows(Data<PortInfo> before, Data<PortInfo> after) {
        boolean disabled = after.get(PortInfo.PHYSICAL_STATE) == PortInfo.DISABLED;
        return (action.physicalState == 0 || disabled == disables())
                && after.get(PortInfo.STATE) >= action.state
                && values.entrySet().stream().allMatch(value -> {
                    Field<PortInfo> field = value.getKey();
                    return after.get(field) == value.getValue()
                            || (RATES.contains(field)
                                    && (value.getValue() == 0 || after.get(field) != before.get(field)));
                });
    }
}
