package org.ibscope.porttools.internal.cc;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.cc.CaCongestionSetting;
import org.ibscope.mad.cc.CaCongestionSetting.Level;
import org.ibscope.mad.cc.CongestionControlTable;
import org.ibscope.mad.cc.CongestionKeyInfo;
import org.ibscope.mad.cc.SwitchCongestionSetting;
import org.ibscope.mad.cc.SwitchPortCongestionSetting;
import org.ibscope.mad.cc.SwitchPortCongestionSetting.Element;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("ibccconfig")
@Command(
        description = {
            "Set a node's congestion control. Wrong values can stall a fabric.",
            "CongestionKeyInfo (CK): KEY PROTECT_BIT LEASE_PERIOD VIOLATIONS",
            "SwitchCongestionSetting (SS): CONTROL_MAP VICTIM_MASK CREDIT_MASK THRESHOLD PACKET_SIZE CS_THRESHOLD SHIFT:MULTIPLIER MARKING_RATE",
            "SwitchPortCongestionSetting (SP): PORT VALID CONTROL_TYPE THRESHOLD PACKET_SIZE MARKING_RATE",
            "CACongestionSetting (CS): PORT_CONTROL CONTROL_MAP TIMER INCREASE TRIGGER_THRESHOLD MINIMUM",
            "CongestionControlTable (CT): LIMIT BLOCK SHIFT:MULTIPLIER..."
        })
public final class CcConfigCommand extends CongestionCommand {
    @Parameters(index = "2..*", paramLabel = "VALUE", description = "The operation's values.")
    private List<String> words = new ArrayList<>();

    /** Makes the Set, for which it may have to read first. */
    private interface AttributeWriter {
        Request<?> request(MadSession session, Address address);
    }

    @Activate
    public CcConfigCommand(@Reference MadService mad) {
        super(mad);
    }

    @Override
    public int run(Invocation call) {
        ValueParser values = new ValueParser(words);
        AttributeWriter setting = switch (attribute()) {
            case CK -> keyInfo(call, values);
            case SS -> ofSwitch(values);
            case SP -> ofPort(values);
            case CS -> ofAdapter(values);
            case CT -> table(values);
            default -> throw new InputException(attribute().longName + " cannot be set");
        };
        values.requireEnd();
        return inSession(
                call,
                true,
                (session, address) ->
                        write(session, setting.request(session, address)).json(showKeys()));
    }

    /** Each of these Sets can be repeated without harm. */
    private static <T> Data<T> write(MadSession session, Request<T> set) {
        return session.write(set, set.payload()::equals);
    }

    private static AttributeWriter block(Data<?> data, int number) {
        return (session, address) -> Request.set(address, data, number);
    }

    private static AttributeWriter keyInfo(Invocation call, ValueParser values) {
        var info = CongestionKeyInfo.LAYOUT
                .builder()
                .set(CongestionKeyInfo.KEY, key(call, "New CC_Key", values.next("CC_Key")));
        return block(
                values.numbers(
                                info,
                                List.of(
                                        CongestionKeyInfo.PROTECT_BIT,
                                        CongestionKeyInfo.LEASE_PERIOD,
                                        CongestionKeyInfo.VIOLATIONS))
                        .build(),
                0);
    }

    private static AttributeWriter ofSwitch(ValueParser values) {
        var setting =
                values.numbers(SwitchCongestionSetting.LAYOUT.builder(), List.of(SwitchCongestionSetting.CONTROL_MAP));
        values.mask(setting, SwitchCongestionSetting.VICTIM_MASK);
        values.mask(setting, SwitchCongestionSetting.CREDIT_MASK);
        values.numbers(
                setting,
                List.of(
                        SwitchCongestionSetting.THRESHOLD,
                        SwitchCongestionSetting.PACKET_SIZE,
                        SwitchCongestionSetting.STARVATION_THRESHOLD));
        setting.set(
                SwitchCongestionSetting.STARVATION_DELAY,
                ByteBuffer.wrap(values.delay("CS_ReturnDelay").bytes()).getChar());
        return block(
                values.numbers(setting, List.of(SwitchCongestionSetting.MARKING_RATE))
                        .build(),
                0);
    }

    private AttributeWriter ofPort(ValueParser values) {
        String portText = values.next("the port");
        List<Field<Element>> fields = List.of(
                Element.VALID, Element.CONTROL_TYPE, Element.THRESHOLD, Element.PACKET_SIZE, Element.MARKING_RATE);
        Data<Element> given = values.numbers(Element.ENTRY.builder(), fields).build();
        var ports = SwitchPortCongestionSetting.PORTS;
        return (session, address) -> {
            int port = portOf(session, address, portText);
            switchPorts(session, address, port);
            Data<SwitchPortCongestionSetting> block =
                    session.get(address, SwitchPortCongestionSetting.LAYOUT, port / ports.count());
            Data.Builder<Element> element = ports.get(block, port % ports.count()).toBuilder();
            fields.forEach(field -> element.set(field, given.get(field)));
            return Request.set(address, ports.with(block, port % ports.count(), element.build()), port / ports.count());
        };
    }

    private static AttributeWriter ofAdapter(ValueParser values) {
        Data<CaCongestionSetting> setting = values.numbers(
                        CaCongestionSetting.LAYOUT.builder(),
                        List.of(CaCongestionSetting.PORT_CONTROL, CaCongestionSetting.CONTROL_MAP))
                .build();
        Data<Level> given = values.numbers(
                        Level.ENTRY.builder(),
                        List.of(Level.TIMER, Level.INCREASE, Level.TRIGGER_THRESHOLD, Level.MINIMUM))
                .build();
        for (int level = 0; level < CaCongestionSetting.LEVELS.count(); level++) {
            if (((setting.get(CaCongestionSetting.CONTROL_MAP) >> level) & 1) != 0) {
                setting = CaCongestionSetting.LEVELS.with(setting, level, given);
            }
        }
        return block(setting, 0);
    }

    private static AttributeWriter table(ValueParser values) {
        var delays = CongestionControlTable.DELAYS;
        Data<CongestionControlTable> table = values.numbers(
                        CongestionControlTable.LAYOUT.builder(), List.of(CongestionControlTable.LIMIT))
                .build();
        int number = Numbers.parseInt("block", values.next("the block"), 0, 255);
        long limit = table.get(CongestionControlTable.LIMIT);
        int last = number * delays.count() + values.left() - 1;
        if (limit != 0 && limit != last) {
            throw new InputException(
                    "CCTI_Limit is " + limit + ", but the entries given for block " + number + " end at " + last);
        }
        for (int i = 0; i < delays.count() && values.left() > 0; i++) {
            table = delays.with(table, i, values.delay("entry " + i));
        }
        return block(table, number);
    }
}
