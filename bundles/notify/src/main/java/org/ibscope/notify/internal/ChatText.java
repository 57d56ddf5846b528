package org.ibscope.notify.internal;

import org.ibscope.util.Text;

/**
 * Makes text harmless in Slack and in Mattermost alike. They share no escape for most of their markup, so it is replaced by characters
 * that look much the same.
 */
final class ChatText {
    private ChatText() {}

    /** Do not begin a line with the result: Markdown has more markup there. */
    static String of(String text) {
        return Text.printable(text)
                .replace("<->", "↔")
                .replace("->", "→")
                // Both take <!channel> and <URL|label>. Mattermost does so even in code.
                .replace('<', '‹')
                .replace('>', '›')
                // Mattermost decodes &#64; before it looks for mentions.
                .replace("&", "&amp;")
                .replace('@', '＠')
                .replace('~', '∼')
                .replace('#', '＃')
                .replace('`', '\'')
                .replace('\\', '⧵')
                .replace("](", "] (")
                .replace("://", "[:]//")
                .replaceAll("(?i)(www\\d*)\\.", "$1[.]")
                .replaceAll("(?<=\\w)\\.(?=\\p{Alpha}{2,}/)", "[.]");
    }
}
