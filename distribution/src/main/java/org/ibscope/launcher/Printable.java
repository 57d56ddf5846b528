package org.ibscope.launcher;

/** Keeps a message on one line, and a file's or a jar's control characters from the terminal. */
final class Printable {
    private Printable() {}

    static String of(String text) {
        return text.replaceAll("\\p{C}", " ");
    }
}
