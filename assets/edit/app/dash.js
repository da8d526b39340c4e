// The served page's entry, and what it writes into Dash's stores. playground/_web/app.py has the other side.
/** @import { PageConfig, Scene, Ticketed } from "#wire" */
import { startPage } from "#edit/app/main.js";
import { createServer } from "#edit/app/server.js";
import { config } from "#edit/base/config.js";
import { store } from "#edit/state/model.js";
import { withTableNamed } from "#edit/state/python.js";
import { element } from "#show/dom.js";
import { on } from "#show/events.js";
import { known } from "#show/values.js";

let started = false;
/** @type {Ticketed | null} */
let lastRequest = null;

/**
 * Dash's first clientside callback calls this.
 * @param {string} configText
 */
export async function start(configText) {
  if (started) return;
  started = true;
  // Dash may run a callback before React has put the layout on the page.
  while (!document.getElementById("plane")) await new Promise(requestAnimationFrame);

  /** @type {PageConfig} */
  const given = JSON.parse(configText);
  startPage(given, createServer(given.root, setOffCallback));
  startPublishing();
  fetchPlotlyAfterFirstPicture(given.plotly);
}

/** @param {string} href Any sooner, it would hold up that picture. The page runs it once at rest. */
function fetchPlotlyAfterFirstPicture(href) {
  const link = element("link", { rel: "preload", as: "script", href });
  on("drawn", () => {
    if (!link.isConnected) document.head.append(link);
  });
}

/** @param {Ticketed} request */
function setOffCallback(request) {
  // Dash keeps every value that an input has had, for an Undo of its own. Each would hold a whole scene.
  if (lastRequest) lastRequest.body = "";
  lastRequest = request;
  window.dash_clientside.set_props("request", { data: request });
}

/** @param {Scene} scene A notebook's page is served by one process, which holds its table already. */
function forListeners(scene) {
  return config.showing ? withTableNamed(scene) : scene;
}

/** Keeps dcc.Store("scene") up with the resting picture, for a developer's own callbacks. */
function startPublishing() {
  /** @type {Scene | null} */
  let published = null;
  let publishedText = "";
  on("rested", () => {
    if (store.scene === published) return;
    published = store.scene;
    const text = JSON.stringify(forListeners(known(published)));
    if (text === publishedText) return;
    publishedText = text;
    window.dash_clientside.set_props("scene", { data: text });
  });
}
