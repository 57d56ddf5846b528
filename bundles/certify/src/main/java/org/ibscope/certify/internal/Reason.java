package org.ibscope.certify.internal;

import java.util.List;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;

/**
 * Why something did not pass. With the verdict PASS it is only a remark.
 *
 * @param check empty if it is the burn-in's own
 * @param lasts whether it holds for the rest of the window, whatever later readings show
 */
record Reason(Verdict verdict, String check, String message, String advice, boolean lasts) {
    static Reason fault(String message, String advice) {
        return new Reason(Verdict.FAIL, "", message, advice, true);
    }

    static Reason doubt(String check, String message, String advice) {
        return new Reason(Verdict.UNPROVEN, check, message, advice, false);
    }

    /** What no later reading of this window can make good. */
    static Reason spoiled(String message) {
        return new Reason(Verdict.UNPROVEN, "", message, "Test it again with --retest.", true);
    }

    static Reason remark(String check, String message) {
        return new Reason(Verdict.PASS, check, message, "", false);
    }

    @Override
    public String toString() {
        return ((check.isEmpty() ? "" : check + ": ") + message + (message.endsWith(".") ? " " : ". ") + advice)
                .strip();
    }

    Json json() {
        return Json.object()
                .put("verdict", verdict)
                .put("check", check.isEmpty() ? null : check)
                .put("message", message)
                .put("advice", advice.isEmpty() ? null : advice)
                .put("lasts", lasts);
    }

    static List<Reason> read(JsonInput list) {
        return list.items()
                .map(saved -> new Reason(
                        saved.get("verdict").text(Verdict::parse),
                        CableEnd.text(saved, "check"),
                        CableEnd.text(saved, "message"),
                        CableEnd.text(saved, "advice"),
                        saved.get("lasts").flag()))
                .toList();
    }
}
