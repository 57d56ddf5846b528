package org.ibscope.command.internal;

import java.util.Arrays;
import java.util.Locale;
import org.ibscope.util.Text;
import picocli.CommandLine.Model.CommandSpec;

/** A command's help as a page for man. */
final class ManPage {
    private final StringBuilder roff = new StringBuilder();

    ManPage(String title, String summary, String version) {
        roff.append(".TH \"")
                .append(escape(title.toUpperCase(Locale.ROOT)))
                .append("\" 1 \"\" \"ibscope ")
                .append(escape(version))
                .append("\"\n");
        section("NAME")
                .append(escape(title))
                .append(" \\- ")
                .append(escape(summary))
                .append('\n');
    }

    static ManPage of(CommandSpec spec, String version) {
        String[] description = spec.usageMessage().description();
        ManPage page =
                new ManPage("ibscope-" + spec.name(), description.length == 0 ? spec.name() : description[0], version);
        page.verbatim("SYNOPSIS", "ibscope " + spec.commandLine().getHelp().synopsis(0));
        if (description.length > 1) {
            page.section("DESCRIPTION");
            Arrays.stream(description).skip(1).forEach(paragraph -> page.paragraph(".PP", paragraph));
        }
        page.section("OPTIONS");
        spec.positionalParameters()
                .forEach(operand -> page.item(operand.paramLabel(), String.join(" ", operand.description())));
        spec.options().stream()
                .filter(option -> !option.hidden())
                .forEach(option -> page.item(
                        String.join(", ", option.names())
                                + (option.arity().max() == 0
                                        ? ""
                                        : option.arity().min() == 0
                                                ? " [" + option.paramLabel() + "]"
                                                : " " + option.paramLabel()),
                        String.join(" ", option.description())));
        String footer = spec.commandLine().getHelp().footer();
        if (!footer.isBlank()) {
            page.verbatim("NOTES", footer);
        }
        page.section("SEE ALSO").append(".BR ibscope (1)\n");
        return page;
    }

    StringBuilder section(String heading) {
        return roff.append(".SH ").append(heading).append('\n');
    }

    void verbatim(String heading, String text) {
        section(heading).append(".nf\n");
        text.strip().lines().forEach(line -> roff.append(escape(line)).append('\n'));
        roff.append(".fi\n");
    }

    void item(String term, String text) {
        paragraph(".TP\n\\fB" + escape(term) + "\\fR", text);
    }

    private void paragraph(String request, String text) {
        roff.append(request).append('\n').append(escape(text)).append('\n');
    }

    /** The zero-width sign in front keeps a line that begins with a dot or a quote from being a request. */
    private static String escape(String text) {
        String escaped = Text.printable(text)
                .replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("\"", "\\(dq")
                .replace("'", "\\(aq");
        return escaped.isEmpty() || escaped.startsWith(".") ? "\\&" + escaped : escaped;
    }

    @Override
    public String toString() {
        return roff.toString();
    }
}
