// The Share dialog: the link, its QR code, and the files that the scene can be saved as.
/** @import { Linked, Scene } from "#wire" */
import { isOpen, onOpening, openDialog } from "#edit/base/dialogs.js";
import { download } from "#edit/base/download.js";
import { copyBox, linkBase } from "#edit/base/links.js";
import { messages } from "#edit/base/messages.js";
import { pngOf, svgOf } from "#edit/files/picture.js";
import { currentScene, store } from "#edit/state/model.js";
import { explain, python } from "#edit/state/python.js";
import { addCommands, addKeys } from "#show/commands.js";
import { byId, element, fill, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { player } from "#show/player.js";
import { known, reasonOf } from "#show/values.js";
import { viewer } from "#show/viewer.js";

const FIGURES = [
  { name: "plane", title: "The plane", figure: viewer.figures.plane },
  { name: "side", title: "The second space", figure: viewer.figures.side },
  { name: "companion", title: "The companion", figure: viewer.figures.companion },
];

const linkBox = copyBox("share-link", "Link");
const embedBox = copyBox("share-embed", "Code to embed in a page");
const figureMenu = element("select", { class: "form-select", "aria-label": "Figure" });
/** @type {Scene | null} */
let linkedScene = null;
/**
 * In a lesson, the QR code is that of its screen.
 * @type {(() => Promise<Linked>) | null}
 */
let linkToScreen = null;

/** @param {(() => Promise<Linked>) | null} make */
export function shareScreenBy(make) {
  linkToScreen = make;
}

/** @param {string} text */
function tell(text) {
  setText(byId("share-message"), text);
}

/** @param {unknown} error */
function whyNot(error) {
  return explain(error, `${python.name} did not answer. You can still save the scene file.`);
}

/**
 * @param {string} ending
 * @param {() => Promise<Blob>} make
 * @param {(error: unknown) => string} describe
 */
async function save(ending, make, describe = reasonOf) {
  const name = `${currentScene().lab}-${ending}`;
  tell(`Making ${name}…`);
  try {
    download(name, await make());
    tell(`Saved ${name}.`);
  } catch (error) {
    tell(describe(error));
  }
}

/** @param {string} kind */
function saveExport(kind) {
  const make = () => python.export(kind, { scene: currentScene() });
  return save(kind, make, whyNot);
}

/** @param {string} kind */
function savePicture(kind) {
  const { name, figure } = known(FIGURES.find((choice) => choice.name === figureMenu.value));
  return save(`${name}.${kind}`, () => (kind === "svg" ? svgOf(figure) : pngOf(figure)));
}

/** @param {string} link */
function embedCode(link) {
  const src = link.replace("#", "?embed#");
  const attributes = { src, title: "Linear Discriminants", width: "100%", height: 720, style: "border:0" };
  return element("iframe", attributes).outerHTML;
}

/** @param {Linked} linked A null `link` or `qr` was too long to make. */
function showLink({ link, qr }) {
  linkBox.value = link ?? "";
  embedBox.value = link ? embedCode(link) : "";
  byId("share-links").hidden = link === null;
  byId("share-too-large").hidden = link !== null;
  byId("share-code").hidden = !qr;
  byId("share-no-code").hidden = qr !== null;
  if (!linkToScreen) showCode({ link, qr });
}

/** @param {Linked} linked */
function showCode({ link, qr }) {
  const none = qr === null || link === null ? "This scene has too many points for a QR code." : "";
  byId("room-code").replaceChildren(qr ? element("img", { src: qr, alt: "The link as a QR code" }) : none);
}

async function refreshLink() {
  const { scene } = store;
  if (!(isOpen("share") || isOpen("room")) || !scene || scene === linkedScene) return;
  linkedScene = scene;
  // Until the answer comes, the boxes must not hold an older scene's link.
  showLink({ link: "" });
  try {
    const linked = await messages.waitFor(python.link({ scene, base: linkBase() }));
    if (scene === linkedScene) showLink(linked);
  } catch (error) {
    linkedScene = null;
    tell(whyNot(error));
  }
}

async function prepareCode() {
  if (!linkToScreen) return refreshLink();
  linkedScene = null;
  showCode({ link: "" });
  try {
    const linked = await messages.waitFor(linkToScreen());
    byId("room-code").dataset.link = linked.link ?? "";
    showCode(linked);
  } catch (error) {
    messages.notice(whyNot(error));
  }
}

function prepare() {
  player.pause();
  tell("");
  const onShow = FIGURES.filter(({ figure }) => figure.figure && figure.size[0]);
  fill(figureMenu, onShow.map(({ name }) => name).join(), () =>
    onShow.map(({ name, title }) => element("option", { value: name }, title)),
  );
  refreshLink();
}

export function startSharing() {
  addCommands({
    "save-scene": () => save("scene.json", async () => new Blob([JSON.stringify(currentScene())])),
    export: saveExport,
    picture: savePicture,
    room: () => openDialog("room"),
  });
  addKeys({ q: () => openDialog("room") });
  byId("share-link-box").append(linkBox);
  byId("share-embed-box").append(embedBox);
  byId("share-figure").append(figureMenu);
  on("scene", refreshLink);
  onOpening("share", prepare);
  onOpening("room", prepareCode);
}
