package org.ibscope.print;

import org.ibscope.util.Text;

/** The one style of the pages that have no script. On a phone, a table's row becomes a list, labelled by its cells' {@code data-name}. */
public final class PrintedPage {
    private static final String HEAD = """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
        <style>
        @page { margin: 14mm 12mm; @bottom-right { content: "Page " counter(page) " of " counter(pages); font: 8pt sans-serif } }
        body { font: 14px/1.4 system-ui, sans-serif; color: #111; background: #fff; max-width: 75em; margin: 0 auto; padding: 1em; overflow-wrap: break-word }
        h1 { font-size: 1.6em; margin: 0 }
        h2 { font-size: 1.15em; margin: 1.3em 0 .4em; break-after: avoid }
        #verdict { font-size: 1.25em; border: 2px solid; padding: .5em .8em }
        .pass { color: #14602c } .fail { color: #b01212 } .unproven { color: #7d5200 }
        dl { display: grid; grid-template-columns: 9em minmax(0, 1fr); gap: .2em 1em; margin: 0 }
        dt { font-weight: bold } dd { margin: 0 }
        ul { margin: 0; padding-left: 1.2em }
        table { border-collapse: collapse; width: 100% }
        th, td { padding: .15em .5em .15em 0; text-align: left; vertical-align: top }
        thead { border-bottom: 2px solid }
        tbody { border-bottom: 1px solid #bbb; break-inside: avoid }
        .why td { padding-left: 1.5em }
        .why p { margin: 0 0 .2em }
        #signatures { break-inside: avoid }
        #signatures div { display: flex; gap: 1.5em; margin-top: 3.2em }
        #signatures span { flex: 1; border-top: 1px solid; font-size: .85em }
        .summary { font-size: 1.15em; border: 2px solid; padding: .5em .8em; break-inside: avoid }
        section > p { margin: .4em 0; break-after: avoid }
        section > .note { color: #555; break-after: auto }
        .short { white-space: nowrap; padding-right: 1em }
        .plot { display: block; fill: none; stroke: #b01212; stroke-width: 1.5 }
        @media print { body { font-size: 9pt; padding: 0; max-width: none } table { font-size: 7.5pt } }
        @media screen and (max-width: 700px) {
          dl, table, tbody, tr, td { display: block }
          dd { margin-bottom: .4em }
          thead, td:empty { display: none }
          tbody { padding: .4em 0 }
          td, .why td { padding: 0 }
          td[data-name] { padding-left: 7.5em; display: flow-root; white-space: normal }
          td[data-name]:empty { display: none }
          td[data-name]::before { content: attr(data-name); float: left; width: 7em; margin-left: -7.5em; color: #555; font-weight: normal }
        }
        </style>
        """;

    private PrintedPage() {}

    /** A whole page, to be written as UTF-8. The title is plain text, and the body is HTML. */
    public static String of(String title, String body) {
        return HEAD + element("title", title) + "</head>\n<body>\n" + body + "</body>\n</html>\n";
    }

    /** An element that holds plain text. */
    public static String element(String tag, String text) {
        return "<" + tag + ">" + Text.html(text) + "</" + tag + ">\n";
    }
}
