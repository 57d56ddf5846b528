package org.ibscope.porttools.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** One of the two vendor classes in which a Get is answered with text that ends at a NUL. */
record HostService(String name, MadClass madClass) {
    /** The default for the OUI: OpenIB's. */
    static final String OPENIB = "0x001405";

    HostService(String name, int classId, String oui) {
        this(name, MadClass.vendor(classId, Numbers.parseInt("OUI", oui, 1, 0xffffff)));
    }

    Request<HostService> request(Address address, int attribute) {
        // The answer has no fixed length.
        return Request.get(address, Layout.<HostService>of(name, madClass, attribute, 0), 0);
    }

    /**
     * The lines of an answer, made harmless for a terminal.
     *
     * @throws MadException if the request failed
     */
    List<String> lines(Reply<HostService> reply) {
        MadException failure = reply.failure();
        if (failure != null) {
            throw failure;
        }
        byte[] mad = reply.mad();
        String text = new String(mad, madClass.dataOffset(), mad.length - madClass.dataOffset(), UTF_8);
        return Arrays.stream(text.split("\0", 2)[0].split("\n", -1))
                .map(Text::printable)
                .toList();
    }

    /** Serves these texts by attribute until it is interrupted. */
    void serve(MadSession session, IntFunction<@Nullable String> texts) {
        session.serve(madClass, (attribute, modifier) -> {
            String text = texts.apply(attribute);
            return text == null ? null : (text + "\0").getBytes(UTF_8);
        });
    }
}
