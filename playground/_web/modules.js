// Gives each of the page's modules an address that holds its text. `static.py` puts `SOURCES` before this.
/* global SOURCES */
const imports = Object.entries(SOURCES).map(([name, source]) => {
  // The last line names it in a browser's tools.
  const text = new Blob([source, `//# sourceURL=${name}`], { type: "text/javascript" });
  return [`#${name}`, URL.createObjectURL(text)];
});
const map = document.createElement("script");
map.type = "importmap";
map.textContent = JSON.stringify({ imports: Object.fromEntries(imports) });
document.head.append(map);
// Every module at once, or each would be read only when its importer had been.
for (const [, href] of imports) {
  document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
}
