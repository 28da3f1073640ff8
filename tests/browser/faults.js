// Lists what is wrong inside an element. `box` is the room that it has, if that is limited.
(root, box) => {
  const faults = [];
  const quote = (text) => JSON.stringify(text.trim().slice(0, 70));

  // The book marks each whole section for MathJax to ignore, but its prose is no literal text.
  const literal = "pre, code, script, style, mjx-container, math, .mathjax_ignore:not(section)";
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (parentElement.closest(literal)) continue;
    const raw = data.match(/(\$|\\[a-zA-Z([]|\*\*).*/s);
    if (raw) faults.push(`raw TeX or Markdown: ${quote(raw[0])}`);
  }
  for (const formula of root.querySelectorAll("math:has(merror, [mathcolor=red])")) {
    faults.push(`bad TeX: ${quote(formula.textContent)}`);
  }
  for (const image of root.querySelectorAll("img")) {
    if (!image.alt) faults.push("an image has no alt text");
  }
  if (!box) return faults;

  const parts = [...root.querySelectorAll(":scope > *, pre, table, mjx-container > svg")]
    .filter((part) => !part.closest("details:not([open])"));
  const below = Math.max(...parts.map((part) => part.getBoundingClientRect().bottom)) - box.bottom;
  if (below > 1) faults.push(`too tall by ${Math.ceil(below)} px`);
  for (const part of parts) {
    const { left, right } = part.getBoundingClientRect();
    const beyond = Math.max(right, left + part.scrollWidth) - box.right;
    if (beyond > 1 && !parts.some((inner) => inner !== part && part.contains(inner))) {
      faults.push(`too wide by ${Math.ceil(beyond)} px: ${part.localName} ${quote(part.textContent)}`);
    }
  }
  return faults;
}
