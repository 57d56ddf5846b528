package org.ibscope.porttools.internal;

import java.util.ArrayList;
import java.util.List;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Layouts;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.mad.pm.PortSamplesControl;
import org.ibscope.mad.pm.PortSamplesResult;
import org.ibscope.mad.smp.GuidInfo;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PKeyTable;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.PortInfoExtended;
import org.ibscope.mad.smp.SlToVlTable;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.mad.smp.VlArbitrationTable;
import org.osgi.service.component.annotations.Component;

/** The standard attributes that one Get reads. */
@Component
public final class StandardLayouts implements Layouts {
    @Override
    public List<Layout<?>> layouts() {
        List<Layout<?>> layouts = new ArrayList<>(List.of(
                NodeInfo.LAYOUT,
                NodeDescription.LAYOUT,
                SwitchInfo.LAYOUT,
                PortInfo.LAYOUT,
                PortInfoExtended.LAYOUT,
                MlnxExtPortInfo.LAYOUT,
                GuidInfo.LAYOUT,
                PKeyTable.LAYOUT,
                SlToVlTable.LAYOUT,
                VlArbitrationTable.LAYOUT,
                LinearForwardingTable.LAYOUT,
                SmInfo.LAYOUT,
                ClassPortInfo.LAYOUT,
                PortSamplesControl.LAYOUT,
                PortSamplesResult.LAYOUT));
        // Which of its two layouts PortExtendedSpeedsCounters has takes another question, which perfquery -T asks.
        CounterGroup.ALL.stream()
                .filter(group ->
                        group.layout().id() != CounterGroup.RS_FEC.layout().id())
                .forEach(group -> layouts.add(group.layout()));
        return layouts;
    }
}
