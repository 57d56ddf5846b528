package org.ibscope.mad.internal;

import java.util.ArrayList;
import java.util.List;
import org.ibscope.mad.Lid;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.MadHeader;
import org.jspecify.annotations.Nullable;

/** Turns requests into bytes, and answers into attributes. */
final class MadCodec {
    private static final int STATUS_CODE_BITS = 0x1c;
    private static final Format STATUS_CODES = Format.names(
            "error code %d",
            "",
            "the class version is not supported",
            "the method is not supported",
            "the attribute is not supported",
            "",
            "",
            "",
            "a field or the modifier is invalid");
    private static final Format SA_CODES = Format.names(
            "SA error %d",
            "",
            "the SA lacks the resources",
            "the SA finds the request invalid",
            "the SA has no such record",
            "more than one record matches",
            "a GID is invalid",
            "the query needs more fields",
            "the SA denied the request");

    private MadCodec() {}

    static Destination destination(Request<?> request, SessionOptions options) {
        Lid lid = request.address().lid();
        int target = lid == null ? MadHeader.PERMISSIVE_LID : lid.value();
        return request.layout().madClass().equals(MadClass.SMP)
                ? new Destination(target, 0, 0, 0, 0)
                : new Destination(
                        target, 1, Destination.GENERAL_Q_KEY, request.address().serviceLevel(), options.pKeyIndex());
    }

    /** {@code localLid} is null but for a combined address, whose answer comes back by LID. */
    static byte[] encode(Request<?> request, SessionOptions options, long portKey, int tid, @Nullable Lid localLid) {
        MadClass madClass = request.layout().madClass();
        byte[] mad = new byte[MadHeader.SIZE];
        MadHeader.BASE_VERSION.write(mad, 1);
        MadHeader.CLASS.write(mad, classId(request));
        MadHeader.CLASS_VERSION.write(mad, madClass.version());
        MadHeader.METHOD.write(mad, request.method());
        MadHeader.TID.write(mad, Integer.toUnsignedLong(tid));
        MadHeader.ATTRIBUTE.write(mad, request.layout().id());
        MadHeader.MODIFIER.write(mad, Integer.toUnsignedLong(request.modifier()));
        if (madClass.equals(MadClass.SMP)) {
            MadHeader.M_KEY.write(mad, portKey != 0 ? portKey : options.mKey());
        } else if (madClass.equals(MadClass.SA)) {
            MadHeader.SM_KEY.write(mad, options.smKey());
            MadHeader.SA_COMPONENT_MASK.write(mad, request.componentMask());
        } else if (madClass.id() == MadClass.CC.id()) {
            MadHeader.CC_KEY.write(mad, options.ccKey());
        } else if (madClass.oui() != 0) {
            MadHeader.VENDOR_OUI.write(mad, madClass.oui());
        }
        Route route = request.address().route();
        if (route != null) {
            MadHeader.DR_HOP_COUNT.write(mad, route.hops());
            MadHeader.DR_SLID.write(mad, localLid == null ? MadHeader.PERMISSIVE_LID : localLid.value());
            MadHeader.DR_DLID.write(mad, MadHeader.PERMISSIVE_LID);
            for (int hop = 1; hop <= route.hops(); hop++) {
                MadHeader.DR_PATH.write(mad, hop, route.port(hop));
            }
        }
        byte[] payload = request.payload().bytes();
        System.arraycopy(
                payload, 0, mad, madClass.dataOffset(), Math.min(payload.length, mad.length - madClass.dataOffset()));
        if (portKey != 0 && madClass.id() == MadHeader.KEYED_VENDOR_CLASS) {
            MadHeader.VENDOR_KEY.write(mad, portKey);
        }
        return mad;
    }

    /** An answer repeats the key. A vendor key lies within the attribute, whose bytes a snapshot keeps. */
    static void eraseKey(byte[] answer, long portKey) {
        Field<MadHeader> field = MadHeader.isSmp(answer) ? MadHeader.M_KEY : MadHeader.VENDOR_KEY;
        if (portKey != 0 && answer.length >= MadHeader.COMMON_SIZE + Long.BYTES && field.read(answer) == portKey) {
            field.write(answer, 0);
        }
    }

    static int classId(Request<?> request) {
        return request.address().route() != null
                ? MadHeader.DIRECTED_CLASS
                : request.layout().madClass().id();
    }

    /** What is wrong with an answer whose status is good, or null if {@link #decode} can read it. */
    static @Nullable String flaw(Request<?> request, byte[] mad) {
        Layout<?> layout = request.layout();
        if (MadHeader.ATTRIBUTE.read(mad) != layout.id()) {
            return "it is about attribute 0x" + Long.toHexString(MadHeader.ATTRIBUTE.read(mad));
        }
        int length = mad.length - layout.madClass().dataOffset();
        if (request.method() != MadHeader.GET_TABLE) {
            // The classes that have an OUI may answer in segments.
            boolean tooLong = mad.length > MadHeader.SIZE && layout.madClass().oui() == 0;
            return length < layout.size() || tooLong ? "it is " + mad.length + " bytes long" : null;
        }
        if (length < 0) {
            return "it is " + mad.length + " bytes long";
        }
        int stride = stride(mad);
        if (stride == 0) {
            return mad.length > MadHeader.SIZE ? "it has records but no record length" : null;
        }
        if (stride < layout.size()) {
            return "its records are " + stride + " bytes long, not " + layout.size();
        }
        // The last record may come without its padding.
        return length % stride != 0 && length % stride < layout.size() ? "it ends in the middle of a record" : null;
    }

    static <T> List<Data<T>> decode(Request<T> request, byte[] mad) {
        Layout<T> layout = request.layout();
        int start = layout.madClass().dataOffset();
        if (request.method() != MadHeader.GET_TABLE) {
            return List.of(layout.decode(mad, start));
        }
        List<Data<T>> records = new ArrayList<>();
        for (int stride = stride(mad), at = start; stride > 0 && at < mad.length; at += stride) {
            records.add(layout.decode(mad, at));
        }
        return records;
    }

    private static int stride(byte[] mad) {
        return (int) MadHeader.SA_RECORD_STRIDE.read(mad) * 8;
    }

    /** An error status in words. */
    static String explain(Request<?> request, int status) {
        String words = "error";
        if (status == MadHeader.BAD_ATTRIBUTE && everyManagerAnswers(request.layout())) {
            words = "no subnet manager runs there";
        } else if ((status & STATUS_CODE_BITS) != 0) {
            words = STATUS_CODES.text((status & STATUS_CODE_BITS) >> 2, 3);
        } else if (request.layout().madClass().equals(MadClass.SA) && status >> 8 != 0) {
            words = SA_CODES.text(status >> 8, 8);
        }
        return words + " (status " + Format.HEX.text(status, 16) + ")";
    }

    /** For these, "not supported" is not the manager's answer but Linux's, to a request that no program takes. */
    private static boolean everyManagerAnswers(Layout<?> layout) {
        return layout.equals(SmInfo.LAYOUT)
                || (layout.madClass().equals(MadClass.SA) && layout.id() == ClassPortInfo.LAYOUT.id());
    }

    /** Where a redirect points, or null if it cannot be followed: it is cut short, or it names no LID. */
    static @Nullable Destination redirect(Request<?> request, byte[] mad, Destination previous, List<Integer> pKeys) {
        int offset = request.layout().madClass().dataOffset();
        if (mad.length < offset + ClassPortInfo.LAYOUT.size()) {
            return null;
        }
        Data<ClassPortInfo> info = ClassPortInfo.LAYOUT.decode(mad, offset);
        int lid = info.getInt(ClassPortInfo.REDIRECT_LID);
        int pKeyIndex = pKeys.indexOf(info.getInt(ClassPortInfo.REDIRECT_P_KEY));
        if (!new Lid(lid).isUnicast()) {
            return null;
        }
        return new Destination(
                lid,
                info.getInt(ClassPortInfo.REDIRECT_QP),
                (int) info.get(ClassPortInfo.REDIRECT_Q_KEY),
                info.getInt(ClassPortInfo.REDIRECT_SL),
                pKeyIndex < 0 || info.get(ClassPortInfo.REDIRECT_P_KEY) == 0 ? previous.pKeyIndex() : pKeyIndex);
    }
}
