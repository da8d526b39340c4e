// What is wrong with the layout as it stands, in words. Run as the body of a function.
const root = document.documentElement;
const faults = [];
const name = (node) => node.id || node.getAttribute("aria-label") || node.textContent.trim().slice(0, 20);
const isSeen = (node) =>
  node.checkVisibility({ visibilityProperty: true }) && node.getBoundingClientRect().width > 1;
const all = (selector) => [...document.querySelectorAll(selector)].filter(isSeen);
const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;

scrollTo({ top: 0, behavior: "instant" });
if (root.scrollWidth > arguments[0]) faults.push("the page scrolls sideways");

const controls = all("#page :is(button:not(.handle), input, select, summary)");
for (const control of controls) {
  const box = control.getBoundingClientRect();
  if (box.left < -1 || box.right > arguments[0] + 1) faults.push(`${name(control)} is off the screen`);
  if (control.matches(".btn") && control.scrollWidth > control.clientWidth + 1)
    faults.push(`${name(control)} is too narrow for its words`);
  for (let outer = control.parentElement; outer.id !== "page"; outer = outer.parentElement) {
    const { display, overflowY } = getComputedStyle(outer);
    if (display === "contents") continue;
    const around = outer.getBoundingClientRect();
    const isBeside = box.left < around.left - 2 || box.right > around.right + 2;
    // A stage keeps to the window, so its words may scroll.
    const mayScroll = root.dataset.stage && overflowY === "auto" && around.height > 2 * box.height;
    if (isBeside || (box.bottom > around.bottom + 2 && !mayScroll))
      faults.push(`${name(control)} is cut off by ${name(outer)}`);
    if (mayScroll) break;
  }
}

const cards = root.dataset.stage ? "#panel" : "#panel > :not(#announcer, #working-card)";
const parts = all(`#top, #rail section, #plane, #side, #key, #player, #notice, #lesson .words, ${cards}`);
parts.forEach((part, i) => {
  for (const other of parts.slice(i + 1)) {
    if (overlap(part.getBoundingClientRect(), other.getBoundingClientRect()))
      faults.push(`${name(part)} overlaps ${name(other)}`);
  }
});
for (const notice of all("#notice")) {
  const { top, bottom } = notice.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) faults.push("the notice is out of view");
}
for (const picture of all("#plane, #side")) {
  const { width, height } = picture.getBoundingClientRect();
  if (Math.abs(width - height) > 1 || width < 180 || height > innerHeight)
    faults.push(`${picture.id} is ${Math.round(width)} by ${Math.round(height)}`);
}
return { faults, below: root.scrollHeight - innerHeight, controls: controls.length };
