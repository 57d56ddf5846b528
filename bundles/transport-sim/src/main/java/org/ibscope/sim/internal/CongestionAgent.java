package org.ibscope.sim.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.mad.cc.CaCongestionSetting;
import org.ibscope.mad.cc.CongestionControlTable;
import org.ibscope.mad.cc.CongestionInfo;
import org.ibscope.mad.cc.CongestionKeyInfo;
import org.ibscope.mad.cc.CongestionLog;
import org.ibscope.mad.cc.CongestionTimestamp;
import org.ibscope.mad.cc.SwitchCongestionSetting;
import org.ibscope.mad.cc.SwitchPortCongestionSetting;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.layout.Member;
import org.ibscope.mad.transport.MadHeader;
import org.jspecify.annotations.Nullable;

/** A node's congestion control. It keeps what is set, and slows no traffic. */
final class CongestionAgent {
    private static final int TABLE_BLOCKS = 4;
    private static final double TICKS_PER_SECOND = 1e6 / 1.024;

    /** What each bit of a switch's Control_Map lets a Set change. */
    private static final List<List<Member<SwitchCongestionSetting>>> CONTROLLED = List.of(
            List.of(SwitchCongestionSetting.VICTIM_MASK),
            List.of(SwitchCongestionSetting.CREDIT_MASK),
            List.of(SwitchCongestionSetting.THRESHOLD, SwitchCongestionSetting.PACKET_SIZE),
            List.of(SwitchCongestionSetting.STARVATION_THRESHOLD, SwitchCongestionSetting.STARVATION_DELAY),
            List.of(SwitchCongestionSetting.MARKING_RATE));

    private final Map<List<Integer>, byte[]> stored = new HashMap<>();
    private Data<CongestionKeyInfo> key = CongestionKeyInfo.LAYOUT.builder().build();
    private long tableLimit;

    byte @Nullable [] answer(SimFabric fabric, SimRequest query) {
        boolean set = query.method() == MadHeader.SET;
        boolean trusted = key.get(CongestionKeyInfo.KEY) == 0
                || key.get(CongestionKeyInfo.KEY) == MadHeader.CC_KEY.read(query.mad());
        if (!trusted && (set || key.get(CongestionKeyInfo.PROTECT_BIT) != 0)) {
            key = key.toBuilder()
                    .set(
                            CongestionKeyInfo.VIOLATIONS,
                            CongestionKeyInfo.VIOLATIONS.add(key.get(CongestionKeyInfo.VIOLATIONS), 1))
                    .build();
            return null;
        }
        if (query.isFor(CongestionKeyInfo.LAYOUT)) {
            if (set) {
                Data<CongestionKeyInfo> given = query.payload(CongestionKeyInfo.LAYOUT);
                key = given.toBuilder()
                        .set(
                                CongestionKeyInfo.VIOLATIONS,
                                given.get(CongestionKeyInfo.VIOLATIONS) == 0
                                        ? 0
                                        : key.get(CongestionKeyInfo.VIOLATIONS))
                        .build();
            }
            return query.answer(key);
        }
        byte[] setting = query.node().isSwitch() ? ofSwitch(query) : ofAdapter(query);
        if (setting != null) {
            return setting;
        }
        Data<?> fact =
                set ? null : fact(query, (long) (fabric.now() * TICKS_PER_SECOND) & CongestionTimestamp.TIME.max());
        return fact == null ? query.refuse(MadHeader.BAD_ATTRIBUTE) : query.answer(fact);
    }

    private static @Nullable Data<?> fact(SimRequest query, long time) {
        boolean isSwitch = query.node().isSwitch();
        return Stream.<Data<?>>of(
                        ClassPortInfo.LAYOUT
                                .builder()
                                .set(ClassPortInfo.BASE_VERSION, 1)
                                .set(ClassPortInfo.CLASS_VERSION, MadClass.CC.version())
                                .build(),
                        CongestionInfo.LAYOUT
                                .builder()
                                .set(CongestionInfo.TABLE_CAP, isSwitch ? 0 : TABLE_BLOCKS)
                                .build(),
                        CongestionLog.LAYOUT
                                .builder()
                                .set(CongestionLog.TYPE, isSwitch ? CongestionLog.SWITCH : CongestionLog.ADAPTER)
                                .set(isSwitch ? CongestionLog.SWITCH_TIME : CongestionLog.ADAPTER_TIME, time)
                                .build(),
                        CongestionTimestamp.LAYOUT
                                .builder()
                                .set(CongestionTimestamp.TIME, time)
                                .build())
                .filter(data -> query.isFor(data.layout()))
                .findAny()
                .orElse(null);
    }

    private byte @Nullable [] ofSwitch(SimRequest query) {
        if (query.isFor(SwitchCongestionSetting.LAYOUT)) {
            return query.answer(keep(query, SwitchCongestionSetting.LAYOUT, CongestionAgent::mergeSwitch));
        }
        if (!query.isFor(SwitchPortCongestionSetting.LAYOUT)) {
            return null;
        }
        return query.modifier() < 0
                        || query.modifier() > query.node().model.portCount() / SwitchPortCongestionSetting.PORTS.count()
                ? query.refuse(MadHeader.BAD_VALUE)
                : query.answer(keep(query, SwitchPortCongestionSetting.LAYOUT, (old, given) -> given));
    }

    private byte @Nullable [] ofAdapter(SimRequest query) {
        if (query.isFor(CaCongestionSetting.LAYOUT)) {
            return query.answer(keep(query, CaCongestionSetting.LAYOUT, CongestionAgent::mergeLevels));
        }
        if (!query.isFor(CongestionControlTable.LAYOUT)) {
            return null;
        }
        long limit = query.method() == MadHeader.SET
                ? query.payload(CongestionControlTable.LAYOUT).get(CongestionControlTable.LIMIT)
                : tableLimit;
        if (query.modifier() < 0
                || Math.max(query.modifier(), limit / CongestionControlTable.DELAYS.count()) >= TABLE_BLOCKS) {
            return query.refuse(MadHeader.BAD_VALUE);
        }
        tableLimit = limit;
        return query.answer(keep(query, CongestionControlTable.LAYOUT, (old, given) -> given).toBuilder()
                .set(CongestionControlTable.LIMIT, limit)
                .build());
    }

    /** Returns the stored attribute. For a Set, {@code merge} first combines it with the request's data. */
    private <T> Data<T> keep(SimRequest query, Layout<T> layout, BiFunction<Data<T>, Data<T>, Data<T>> merge) {
        List<Integer> place = List.of(layout.id(), query.modifier());
        Data<T> data = layout.decode(stored.getOrDefault(place, new byte[layout.size()]), 0);
        if (query.method() == MadHeader.SET) {
            data = merge.apply(data, query.payload(layout));
            stored.put(place, data.bytes());
        }
        return data;
    }

    private static Data<SwitchCongestionSetting> mergeSwitch(
            Data<SwitchCongestionSetting> old, Data<SwitchCongestionSetting> given) {
        Data.Builder<SwitchCongestionSetting> merged = given.toBuilder();
        IntStream.range(0, CONTROLLED.size())
                .filter(bit -> ((given.get(SwitchCongestionSetting.CONTROL_MAP) >> bit) & 1) == 0)
                .mapToObj(CONTROLLED::get)
                .flatMap(List::stream)
                .forEach(member -> {
                    if (member instanceof Field<SwitchCongestionSetting> number) {
                        merged.set(number, old.get(number));
                    } else if (member instanceof BytesField<SwitchCongestionSetting> mask) {
                        merged.set(mask, old.get(mask));
                    }
                });
        return merged.build();
    }

    private static Data<CaCongestionSetting> mergeLevels(
            Data<CaCongestionSetting> old, Data<CaCongestionSetting> given) {
        Data<CaCongestionSetting> merged = given;
        for (int level = 0; level < CaCongestionSetting.LEVELS.count(); level++) {
            if (((given.get(CaCongestionSetting.CONTROL_MAP) >> level) & 1) == 0) {
                merged = CaCongestionSetting.LEVELS.with(merged, level, CaCongestionSetting.LEVELS.get(old, level));
            }
        }
        return merged;
    }
}
