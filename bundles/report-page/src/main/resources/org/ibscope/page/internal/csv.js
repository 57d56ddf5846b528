// A table as a file for spreadsheets. Numbers are not rounded, and their units are in the headings.

/** Text that a spreadsheet would run gets a leading apostrophe. */
function csvCell(value) {
  if (typeof value !== "string") return String(value ?? "");
  const text = value.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, " ").replace(/^\s*[=+\-@]/, "'$&");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function saveCsv(name, columns, rows) {
  const fields = columns.flatMap((column) => column.fields);
  const line = (cells) => `${cells.map(csvCell).join(",")}\r\n`;
  const lines = rows.map((row) => line(fields.map(([, value]) => value(row))));
  // Without the byte order mark, Excel misreads all but ASCII.
  const file = new Blob(["\ufeff", line(fields.map(([heading]) => heading)), lines.join("")], { type: "text/csv" });
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
