package org.ibscope.porttools.internal.cc;

import java.util.ArrayList;
import java.util.List;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.cc.CaCongestionSetting;
import org.ibscope.mad.cc.CongestionControlTable;
import org.ibscope.mad.cc.CongestionInfo;
import org.ibscope.mad.cc.CongestionKeyInfo;
import org.ibscope.mad.cc.CongestionLog;
import org.ibscope.mad.cc.CongestionTimestamp;
import org.ibscope.mad.cc.Entries;
import org.ibscope.mad.cc.SwitchCongestionSetting;
import org.ibscope.mad.cc.SwitchPortCongestionSetting;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.layout.Member;
import org.ibscope.util.IbException;
import org.ibscope.util.Json;

/** Reads one attribute of congestion control with all its blocks, as text and as JSON. */
final class AttributeReader {
    private final MadSession session;
    private final Address address;
    private final StringBuilder text = new StringBuilder();

    AttributeReader(MadSession session, Address address) {
        this.session = session;
        this.address = address;
    }

    String text() {
        return text.toString();
    }

    /** @param port for a switch's ports: the only one to show, or 0 for all */
    Json read(Attribute attribute, int port, boolean showKeys) {
        return switch (attribute) {
            case CP -> whole(get(ClassPortInfo.LAYOUT.inClass(MadClass.CC), 0), false);
            case CI -> whole(get(CongestionInfo.LAYOUT, 0), false);
            case CK -> {
                Data<CongestionKeyInfo> info = get(CongestionKeyInfo.LAYOUT, 0);
                yield whole(info, showKeys || info.get(CongestionKeyInfo.KEY) == 0);
            }
            case CL -> log();
            case SS -> whole(get(SwitchCongestionSetting.LAYOUT, 0), false);
            case SP -> ports(port);
            case CS -> levels();
            case CT -> table();
            case TI -> whole(get(CongestionTimestamp.LAYOUT, 0), false);
        };
    }

    private <T> Data<T> get(Layout<T> layout, int block) {
        return session.get(address, layout, block);
    }

    private Json whole(Data<?> data, boolean showKeys) {
        text.append(data.dump(showKeys));
        return data.json(showKeys);
    }

    private <T> Json paragraph(Data<T> data, List<? extends Member<T>> members) {
        text.append(data.dump(members, false)).append('\n');
        return data.json(members, false);
    }

    private <E> Json entry(String label, int index, Data<E> entry) {
        text.append(label)
                .append(':')
                .append(".".repeat(32 - label.length()))
                .append(index)
                .append('\n');
        return paragraph(entry, entry.layout().members()).put(label, index);
    }

    private Json log() {
        Data<CongestionLog> log = get(CongestionLog.LAYOUT, 0);
        return switch (log.getInt(CongestionLog.TYPE)) {
            case CongestionLog.SWITCH ->
                events(
                        log,
                        CongestionLog.SWITCH_EVENTS,
                        List.of(
                                CongestionLog.TYPE,
                                CongestionLog.FLAGS,
                                CongestionLog.SWITCH_EVENT_COUNT,
                                CongestionLog.SWITCH_TIME,
                                CongestionLog.SWITCH_PORTS));
            case CongestionLog.ADAPTER ->
                events(
                        log,
                        CongestionLog.ADAPTER_EVENTS,
                        List.of(
                                CongestionLog.TYPE,
                                CongestionLog.FLAGS,
                                CongestionLog.ADAPTER_EVENT_COUNT,
                                CongestionLog.ADAPTER_LEVELS,
                                CongestionLog.ADAPTER_TIME));
            default ->
                throw new IbException("The log of " + address + " has the unknown type " + log.get(CongestionLog.TYPE));
        };
    }

    private <E> Json events(
            Data<CongestionLog> log, Entries<CongestionLog, E> entries, List<Member<CongestionLog>> head) {
        Json json = paragraph(log, head);
        List<Json> events = new ArrayList<>();
        for (int i = 0; i < entries.count(); i++) {
            Data<E> event = entries.get(log, i);
            if (!event.equals(event.layout().builder().build())) {
                events.add(paragraph(event, event.layout().members()));
            }
        }
        return json.put("entries", events);
    }

    private Json ports(int port) {
        int last = CongestionCommand.switchPorts(session, address, port);
        var ports = SwitchPortCongestionSetting.PORTS;
        if (port == 0) {
            return Json.object()
                    .put("entries", blocks("Port", get(SwitchPortCongestionSetting.LAYOUT, 0), ports, last + 1));
        }
        Json one = whole(
                ports.get(get(SwitchPortCongestionSetting.LAYOUT, port / ports.count()), port % ports.count()), false);
        return Json.object().put("entries", List.of(one.put("Port", port)));
    }

    private Json levels() {
        Data<CaCongestionSetting> setting = get(CaCongestionSetting.LAYOUT, 0);
        return paragraph(setting, List.of(CaCongestionSetting.PORT_CONTROL, CaCongestionSetting.CONTROL_MAP))
                .put("entries", blocks("SL", setting, CaCongestionSetting.LEVELS, CaCongestionSetting.LEVELS.count()));
    }

    private Json table() {
        Data<CongestionControlTable> first = get(CongestionControlTable.LAYOUT, 0);
        int limit = first.getInt(CongestionControlTable.LIMIT);
        return paragraph(first, List.of(CongestionControlTable.LIMIT))
                .put("entries", blocks("Entry", first, CongestionControlTable.DELAYS, limit == 0 ? 0 : limit + 1));
    }

    /** The first {@code count} entries, of this block and those that follow it. */
    private <T, E> List<Json> blocks(String label, Data<T> first, Entries<T, E> entries, int count) {
        List<Json> all = new ArrayList<>();
        Data<T> block = first;
        for (int i = 0; i < count; i++) {
            if (i > 0 && i % entries.count() == 0) {
                block = get(first.layout(), i / entries.count());
            }
            all.add(entry(label, i, entries.get(block, i % entries.count())));
        }
        return all;
    }
}
