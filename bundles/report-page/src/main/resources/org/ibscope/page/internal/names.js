// Shortens a name that lacks room. What it shares with its peers goes first, and what tells it from them stays.

/** A word keeps the separators before it. */
const wordsOf = (label) => label.match(/[\s.:;/-]*[^\s.:;/-]+|[\s.:;/-]+$/g) ?? [label];

/** Gives each of some nodes, which are drawn side by side, its `forms()`: ways to write its label, the longest first. */
function prepareNames(peers) {
  let words, counts;
  const prepare = () => {
    // Adapters that still have their factory's name differ only in their GUIDs.
    const twins = d3.group(peers, (peer) => peer.label);
    words = peers.map(({ label, guid }) => wordsOf(twins.get(label).length > 1 ? `${label} ${guid.slice(-6)}` : label));
    counts = d3.rollup(
      words.flat(),
      (same) => same.length,
      (word) => word,
    );
  };
  peers.forEach((node, i) => {
    let forms;
    // Worked out at first use: in a large fabric, few names are ever drawn.
    node.forms = () => {
      if (!words) prepare();
      return (forms ??= shorterForms(words[i], [words[i - 1], words[i + 1]].filter(Boolean), counts));
    };
  });
}

function shorterForms(words, rivals, counts) {
  const telling = new Set(rivals.map((rival) => words.findIndex((word, i) => word !== rival[i])));
  // The commonest word goes first, and of equals the later one.
  const order = d3.sort(
    d3.range(words.length),
    (i) => telling.has(i),
    (i) => -counts.get(words[i]),
    (i) => -i,
  );
  const kept = [...words];
  const forms = [words.join("")];
  for (const i of order.slice(0, -1)) {
    kept[i] = "…";
    forms.push(kept.join("").replace(/…+[\s.:;/-]*/g, "…"));
  }
  // Of the last word, the beginning that its closest rival has too goes first, and then its end.
  const last = order.at(-1);
  const word = words[last];
  const differs = rivals.map((rival) => [...word].findIndex((letter, i) => letter !== rival[last]?.[i]));
  const first = d3.max(differs.filter((i) => i >= 0)) ?? word.length - 1;
  const start = Math.max(0, Math.min(first, word.length - 2));
  forms.push(word.replace(/^[\s.:;/-]+/, ""));
  const number = word.slice(0, start + 1).search(/\d+$/);
  for (let from = number > 0 ? number : 1; from <= start; from++) forms.push(`…${word.slice(from)}`);
  for (let to = word.length - 1; to > start + 1; to--) forms.push(`${start ? "…" : ""}${word.slice(start, to)}…`);
  return forms;
}
