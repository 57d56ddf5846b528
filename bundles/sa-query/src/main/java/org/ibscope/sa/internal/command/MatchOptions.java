package org.ibscope.sa.internal.command;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongBiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Member;
import org.ibscope.mad.sa.McMemberRecord;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The options that set fields of a PathRecord or an MCMemberRecord. Each bears the field's name as its label. */
final class MatchOptions {
    /** As in the original, these are the ones for which 0 is a value to match. For the others it means "any". */
    private static final Set<String> ZERO_COUNTS =
            Set.of("Reversible", "NumbPath", "QoSClass", "SL", "HopLimit", "ProxyJoin");
    /** These take the byte that holds a selector in its top two bits. */
    private static final Set<String> WITH_SELECTOR = Set.of("MTU", "Rate", "PacketLifeTime");

    private static final List<String> OPTIONS = List.of(
            "SLID --slid",
            "DLID --dlid",
            "MLID --mlid",
            "SGID --sgid",
            "DGID --dgid",
            "PortGID --gid",
            "MGID --mgid",
            "Reversible -r --reversible",
            "NumbPath -n --numb_path",
            "PKey --pkey",
            "QoSClass -Q --qos_class",
            "SL --sl",
            "MTU -M --mtu",
            "Rate -R --rate",
            "PacketLifeTime --pkt_lifetime",
            "QKey -q --qkey",
            "TClass -T --tclass",
            "FlowLabel -F --flow_label",
            "HopLimit -H --hop_limit",
            "Scope --scope",
            "JoinState -J --join_state",
            "ProxyJoin -X --proxy_join",
            "ServiceID --service_id");

    private final List<OptionSpec> options = new ArrayList<>();

    void declare(CommandSpec spec) {
        for (String declaration : OPTIONS) {
            String[] words = declaration.split(" ");
            String records = Stream.of(PathRecord.LAYOUT, McMemberRecord.LAYOUT)
                    .filter(layout -> layout.member(words[0]).isPresent())
                    .map(Layout::name)
                    .collect(Collectors.joining(" or "));
            OptionSpec option = OptionSpec.builder(Arrays.copyOfRange(words, 1, words.length))
                    .type(String.class)
                    .paramLabel(words[0])
                    .description("Match it in a " + records
                            + (WITH_SELECTOR.contains(words[0]) ? "; the top two bits are the selector." : "."))
                    .build();
            spec.addOption(option);
            options.add(option);
        }
    }

    /** @param secret reads a key, given its name and what was typed */
    <T> void apply(Layout<T> layout, Filter<T> filter, ToLongBiFunction<String, String> secret) {
        for (OptionSpec option : options) {
            String text = option.getValue();
            String name = option.paramLabel();
            Member<T> member = layout.member(name).orElse(null);
            if (text == null
                    || member == null
                    || !(layout.equals(PathRecord.LAYOUT) || layout.equals(McMemberRecord.LAYOUT))) {
                continue;
            }
            if (name.matches("[SD]LID") && Lid.isName(text) && member instanceof Field<T> lid) {
                filter.lid(lid, text);
                continue;
            }
            if (member instanceof BytesField) {
                if (!Gid.parse(text).equals(new Gid(0, new Guid(0)))) {
                    filter.set(member, text);
                }
                continue;
            }
            long value =
                    name.endsWith("Key") ? secret.applyAsLong(name, text) : Numbers.parse(option.longestName(), text);
            if (value != 0 && WITH_SELECTOR.contains(name)) {
                filter.set(
                        layout.member(name + "Selector").orElseThrow(),
                        Long.toString(Numbers.parse(option.longestName(), text, 0, 255) >> 6));
                filter.set(member, Long.toString(value & 0x3f));
            } else if (value != 0 || ZERO_COUNTS.contains(name)) {
                filter.set(member, Long.toUnsignedString(value));
            }
        }
    }

    /** Refuses what is malformed even where the query has no such field. A bad GID is bad usage in the original. */
    void validate(Function<String, RuntimeException> usage) {
        for (OptionSpec option : options) {
            String text = option.getValue();
            if (text != null && option.paramLabel().endsWith("GID")) {
                try {
                    Gid.parse(text);
                } catch (InputException e) {
                    throw usage.apply(option.longestName() + ": " + e.getMessage());
                }
            } else if (text != null
                    && !option.paramLabel().endsWith("Key")
                    && !(option.paramLabel().matches("[SD]LID") && Lid.isName(text))) {
                Numbers.parse(option.longestName(), text);
            }
        }
    }
}
