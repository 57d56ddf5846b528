package org.ibscope.sa.internal.command;

import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.sa.GuidInfoRecord;
import org.ibscope.mad.sa.LftRecord;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.mad.sa.PKeyRecord;
import org.ibscope.mad.sa.SlToVlRecord;
import org.ibscope.mad.sa.VlArbitrationRecord;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.mad.smp.PKeyTable;
import org.ibscope.mad.smp.SlToVlTable;
import org.ibscope.mad.smp.VlArbitrationTable;

/** The text of the records that hold a block of some table. */
final class TablePrinter {
    static final int COLUMN = 27;

    private TablePrinter() {}

    static String slToVl(Data<SlToVlRecord> record) {
        Data<SlToVlTable> table = record.get(SlToVlRecord.TABLE);
        return new RecordText<>("SL2VLTableRecord dump", record, COLUMN)
                .text("LID", SlToVlRecord.LID)
                .text("InPort", SlToVlRecord.IN_PORT)
                .text("OutPort", SlToVlRecord.OUT_PORT)
                .line("SL:" + cells(0, level -> level))
                .line("VL:" + cells(0, level -> table.get(SlToVlTable.LANES, level)))
                .toString();
    }

    static String arbitration(Data<VlArbitrationRecord> record) {
        Data<VlArbitrationTable> table = record.get(VlArbitrationRecord.TABLE);
        RecordText<VlArbitrationRecord> dump = new RecordText<>("VLArbTableRecord dump", record, COLUMN)
                .text("LID", VlArbitrationRecord.LID)
                .text("Port", VlArbitrationRecord.PORT)
                .text("Block", VlArbitrationRecord.BLOCK);
        for (int first : List.of(0, 16)) {
            dump.line("VL    :" + cells(first, i -> table.get(VlArbitrationTable.LANES, i)))
                    .line("Weight:" + cells(first, i -> table.get(VlArbitrationTable.WEIGHTS, i)));
        }
        return dump.toString();
    }

    private static String cells(int first, IntToLongFunction value) {
        return IntStream.range(first, first + 16)
                .mapToLong(value)
                .mapToObj(cell -> (cell < 10 ? " " : "") + cell + "|")
                .collect(Collectors.joining());
    }

    static String pKeys(Data<PKeyRecord> record) {
        RecordText<PKeyRecord> dump = new RecordText<>("PKeyTableRecord dump", record, COLUMN)
                .text("LID", PKeyRecord.LID)
                .text("Port", PKeyRecord.PORT)
                .text("Block", PKeyRecord.BLOCK)
                .line("PKey Table:");
        List<String> keys =
                List.of(record.get(PKeyRecord.TABLE).text(PKeyTable.KEYS).split(" "));
        for (int first = 0; first < keys.size(); first += 8) {
            dump.line(String.join(" ", keys.subList(first, first + 8)));
        }
        return dump + "\n";
    }

    static String unicast(Data<LftRecord> record) {
        Data<LinearForwardingTable> table = record.get(LftRecord.TABLE);
        int size = LinearForwardingTable.PORTS.length();
        RecordText<LftRecord> dump = new RecordText<>("LFT Record dump", record, COLUMN)
                .text("LID", LftRecord.LID)
                .text("Block", LftRecord.BLOCK)
                .line("LFT:")
                .line("LID\tPort Number");
        for (int i = 0; i < size; i++) {
            dump.line((record.get(LftRecord.BLOCK) * size + i) + "\t" + table.get(LinearForwardingTable.PORTS, i));
        }
        return dump + "\n";
    }

    static String multicast(Data<MftRecord> record) {
        int size = MftRecord.PORT_MASKS.length();
        RecordText<MftRecord> dump = new RecordText<>("MFT Record dump", record, COLUMN)
                .text("LID", MftRecord.LID)
                .text("Position", MftRecord.POSITION)
                .text("Block", MftRecord.BLOCK)
                .line("MFT:")
                .line("MLID\tPort Mask");
        for (int i = 0; i < size; i++) {
            dump.line(Format.HEX.text(MftRecord.FIRST_MLID + record.get(MftRecord.BLOCK) * size + i, 16) + "\t"
                    + Format.HEX.text(record.get(MftRecord.PORT_MASKS, i), 16));
        }
        return dump + "\n";
    }

    static String guids(Data<GuidInfoRecord> record) {
        RecordText<GuidInfoRecord> dump = new RecordText<>("GUIDInfo Record dump", record, COLUMN)
                .text("LID", GuidInfoRecord.LID)
                .text("Block", GuidInfoRecord.BLOCK);
        GuidInfoRecord.GUIDS.forEach(field -> dump.text(field.name().replace("GUID", "GUID "), field));
        return dump.toString();
    }
}
