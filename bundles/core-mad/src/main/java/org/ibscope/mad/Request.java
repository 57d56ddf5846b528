package org.ibscope.mad;

import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.InputException;

/** One question or one write, not yet sent. Immutable. */
public final class Request<T> {
    private static final int DEFAULT_TRIES = 3;

    private final Address address;
    private final int method;
    private final Data<T> payload;
    private final int modifier;
    private long componentMask;
    private int tries = DEFAULT_TRIES;
    private int patience = 1;
    private boolean brief;

    private Request(Address address, int method, Data<T> payload, int modifier) {
        if (address.route() != null && !payload.layout().madClass().equals(MadClass.SMP)) {
            throw new InputException(payload.layout() + " can only be sent to a LID, not by a directed route");
        }
        this.address = address;
        this.method = method;
        this.payload = payload;
        this.modifier = modifier;
    }

    public static <T> Request<T> get(Address address, Layout<T> layout, int modifier) {
        return get(address, layout.builder().build(), modifier);
    }

    /** A Get whose data selects what is read, as PortSelect does. */
    public static <T> Request<T> get(Address address, Data<T> selector, int modifier) {
        return new Request<>(address, MadHeader.GET, selector, modifier);
    }

    /** A write. It is sent once: see {@link MadSession#write}. */
    public static <T> Request<T> set(Address address, Data<T> value, int modifier) {
        return new Request<>(address, MadHeader.SET, value, modifier).tries(1);
    }

    /** An SA Get: the one record that matches the fields set in {@code match}. */
    public static <T> Request<T> record(Address sa, Data.Builder<T> match) {
        return query(sa, MadHeader.GET, match, 0);
    }

    /** An SA GetTable: all records that match the fields set in {@code match}. */
    public static <T> Request<T> table(Address sa, Data.Builder<T> match, int modifier) {
        return query(sa, MadHeader.GET_TABLE, match, modifier);
    }

    private static <T> Request<T> query(Address sa, int method, Data.Builder<T> match, int modifier) {
        Request<T> request = new Request<>(sa, method, match.build(), modifier);
        request.componentMask = match.componentMask();
        return request;
    }

    /** The same read, sent up to {@code count} times while it gets no answer. */
    public Request<T> tries(int count) {
        if (count < 1 || (isWrite() && count > 1)) {
            throw new IllegalArgumentException("a read needs a try, and a write gets only one");
        }
        return copy(count, patience);
    }

    public int tries() {
        return tries;
    }

    /** The same request, with {@code factor} times the session's timeout: for an agent known to be slow. */
    public Request<T> patience(int factor) {
        return copy(tries, Math.max(1, factor));
    }

    public int patience() {
        return patience;
    }

    /** The same request with a short timeout, unless the user has set one: for a question that a device may ignore. */
    public Request<T> briefly() {
        Request<T> copy = copy(tries, patience);
        copy.brief = true;
        return copy;
    }

    public boolean isBrief() {
        return brief;
    }

    private Request<T> copy(int newTries, int newPatience) {
        Request<T> copy = new Request<>(address, method, payload, modifier);
        copy.componentMask = componentMask;
        copy.tries = newTries;
        copy.patience = newPatience;
        copy.brief = brief;
        return copy;
    }

    public Address address() {
        return address;
    }

    /** One of the methods in {@link MadHeader}. */
    public int method() {
        return method;
    }

    public Layout<T> layout() {
        return payload.layout();
    }

    public Data<T> payload() {
        return payload;
    }

    public int modifier() {
        return modifier;
    }

    public long componentMask() {
        return componentMask;
    }

    /** Whether it may change the fabric. */
    public boolean isWrite() {
        return method != MadHeader.GET && method != MadHeader.GET_TABLE;
    }

    /** What is asked, without the address: "PortInfo 4", "Set of SMInfo 1". */
    @Override
    public String toString() {
        String number = modifier > 0 && modifier < 256 ? " " + modifier : " 0x" + Integer.toHexString(modifier);
        return (isWrite() ? "Set of " : "") + layout() + (modifier == 0 ? "" : number);
    }
}
