// The sentence, the formula and the tables of a frame.
"use strict";
{
  const { element } = LD;
  const SMALLEST_TYPE = 0.68;
  let headline, detail;

  function table({ header, rows, inks }) {
    const width = Math.max(header.length, ...rows.map((cells) => cells.length));
    const row = (cells, r) => {
      const nodes = cells.map((text, i) => element(i ? "td" : "th", i ? {} : { scope: "row" }, text));
      nodes.at(-1).colSpan = width - cells.length + 1;
      if (inks[r]) nodes[0].style.color = LD.look.colour(inks[r]);
      return element("tr", {}, ...nodes);
    };
    const head = element("tr", {}, ...header.map((text) => element(text ? "th" : "td", {}, text)));
    return element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows.map(row)));
  }

  function block(item) {
    const node = element("div", { class: "block" });
    // MathML comes from the labs' own LaTeX, which never holds a user's text.
    if (item.math) node.innerHTML = item.math;
    else node.append(table(item));
    node.shape = (item.math ?? node.innerHTML).replace(/>[^<]+/g, ">…");
    return node;
  }

  // Where only the text differs, replacing just that spares most of the styling and layout.
  function retext(old, fresh) {
    if (old.shape !== fresh.shape) return old.replaceWith(fresh);
    const [to, from] = [old, fresh].map((node) => document.createTreeWalker(node, NodeFilter.SHOW_TEXT));
    while (to.nextNode() && from.nextNode()) {
      if (to.currentNode.data !== from.currentNode.data) to.currentNode.data = from.currentNode.data;
    }
  }

  // In motion, blocks are patched and their type can only shrink. At rest they are made anew.
  function blocks(node, items) {
    const { moving } = LD.stage;
    const signature = JSON.stringify([
      items,
      moving,
      LD.look.scale,
      document.documentElement.dataset.bsTheme,
      innerWidth,
    ]);
    if (node.signature === signature) return;
    node.signature = signature;
    node.hidden = !items.length;
    if (moving && node.children.length === items.length)
      items.forEach((item, i) => retext(node.children[i], block(item)));
    else node.replaceChildren(...items.map(block));
    const shares = [...node.children].map((child) => child.clientWidth / child.scrollWidth);
    [...node.children].forEach((child, i) => {
      if (!(shares[i] < 1)) return;
      child.style.fontSize = `${Math.max(0.98 * shares[i] * (parseFloat(child.style.fontSize) || 1), SMALLEST_TYPE)}em`;
      child.tabIndex = 0;
    });
  }

  LD.on("build", () => {
    [headline, detail] = [element("strong"), element("span")];
    LD.byId("status").append(headline, " ", detail);
  });

  LD.words = {
    show(view, frame) {
      const pooled = (indices) => indices.map((i) => view.pool[i]);
      LD.setText(headline, frame.headline);
      LD.setText(detail, frame.detail);
      LD.setText(LD.byId("notes"), view.notes.join(" "));
      LD.byId("formula-card").hidden = !frame.formula.length;
      blocks(LD.byId("formula"), pooled(frame.formula));
      const card = LD.byId("companion-card");
      card.classList.toggle("stale", frame.stale);
      if (frame.stale) return;
      card.classList.toggle("bare", !frame.figures.companion && !frame.aside.length);
      blocks(LD.byId("aside"), pooled(frame.aside));
    },
    // Only a resting picture is read out.
    announce: () => LD.setText(LD.byId("announcer"), LD.byId("status").textContent),
  };
}
