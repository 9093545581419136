// Ranks the spec's names ahead of Sphinx's matches in the text, and lists each page once.
"use strict";

(() => {
  const KINDS = ["op", "flag", "policy", "profile", "licence", "rule", "stage"];
  const TYPE_SUFFIXES = /(\.((nx)?v\d+)?(i|f|bf|ppcf|p)\d+)+$/;
  const MOST_RESULTS = 100;
  // Ranks, best first.
  const [NAME, ALIAS, ENDING, TITLE, PART, TEXT] = [0, 1, 2, 3, 4, 5];

  /** The names that a query may mean, the likeliest first. */
  function spellings(query) {
    const typed = query.trim().toLowerCase().replace(/^[@`'"]+|\(.*|[`'"*.]+$/g, "");
    const stem = typed.replace(TYPE_SUFFIXES, "");
    // With types after it, a name that is also an instruction's means the intrinsic.
    const intrinsic = stem === typed ? [] : [stem.replace(/^llvm\./, "llvm.intr.")];
    return [typed, ...intrinsic, stem, stem.replace(/^llvm\.intr\./, "llvm."), `llvm.${stem}`];
  }

  /** Numbers to sort by, or null if the entry does not match. */
  function rankOfName(entry, names) {
    const name = entry.name.toLowerCase();
    const kind = KINDS.includes(entry.kind) ? KINDS.indexOf(entry.kind) : KINDS.length;
    const [typed] = names;
    if (names.includes(name)) return [NAME, kind, names.indexOf(name)];
    if (names.some((each) => entry.aliases.includes(each))) return [ALIAS, kind, name.length];
    if (entry.kind === "op" && name.endsWith(`.${typed}`)) return [ENDING, kind, name.length];
    return typed.length > 2 && name.includes(typed) ? [PART, kind, name.length] : null;
  }

  function hitsInNames(query) {
    const names = spellings(query);
    return SPEC_NAMES.flatMap((entry) => {
      const rank = rankOfName(entry, names);
      return rank ? [{ ...entry, rank }] : [];
    });
  }

  function hitsInText(parsed) {
    const owners = new Map(SPEC_NAMES.filter((it) => !it.anchor).map((it) => [it.page, it]));
    return Search._performSearch(...parsed).flatMap(([page, name, anchor, , score, , kind]) => {
      if (kind === "object" && page.startsWith("spec/")) return [];
      // Hundreds of generated pages have the same headings, so the guides come before them.
      if (owners.has(page)) return [{ ...owners.get(page), rank: [TEXT, 1, -score] }];
      const isTitle = kind !== "text" || score >= Scorer.title;
      return [{ name, page, anchor: anchor.slice(1), rank: [isTitle ? TITLE : TEXT, 0, -score] }];
    });
  }

  function byRank(a, b) {
    const difference = a.rank.map((number, at) => number - b.rank[at]).find(Boolean);
    return difference ?? a.name.localeCompare(b.name);
  }

  async function excerpt(address, anchor, terms) {
    const html = await (await fetch(address)).text();
    const page = new DOMParser().parseFromString(html, "text/html");
    const part = page.getElementById(anchor) ?? page.querySelector('[role="main"]');
    const paragraphs = [...part.querySelectorAll("p, pre")].map((paragraph) => {
      const cells = paragraph.closest("tr")?.cells ?? [paragraph];
      return [...cells].map((cell) => cell.textContent.trim()).join(" · ");
    });
    const mentions = (text) => [...terms].some((term) => text.toLowerCase().includes(term));
    return paragraphs.find(mentions) ?? paragraphs[0] ?? "";
  }

  function show(hit, terms) {
    const item = Search.output.appendChild(document.createElement("li"));
    const add = (tag, properties) =>
      item.appendChild(Object.assign(document.createElement(tag), properties));
    const address = hit.page + DOCUMENTATION_OPTIONS.LINK_SUFFIX;
    add("a", { href: hit.anchor ? `${address}#${hit.anchor}` : address, textContent: hit.name });
    add("span", { className: "kind", textContent: hit.kind ?? "" });
    const context = add("p", { className: "context", textContent: hit.says?.replaceAll("`", "") ?? "" });
    if (!hit.says) {
      // A page that is opened from the disk may not read others, and then has no excerpts.
      excerpt(address, hit.anchor, terms).then((text) => (context.textContent = text), () => {});
    }
  }

  Search.query = (query) => {
    const parsed = Search._parseQuery(query);
    const best = new Map();
    for (const hit of [...hitsInNames(query), ...hitsInText(parsed)].sort(byRank)) {
      if (!best.has(hit.page)) best.set(hit.page, hit);
    }
    [...best.values()].slice(0, MOST_RESULTS).forEach((hit) => show(hit, parsed[1]));
    Search.stopPulse();
    Search.title.textContent = "Search results";
    const shown = best.size > MOST_RESULTS ? ` These are the first ${MOST_RESULTS}.` : "";
    const count = best.size === 1 ? "One page matches" : `${best.size || "No"} pages match`;
    Search.status.textContent = `${count}.${shown}`;
  };
})();
