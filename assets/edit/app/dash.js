// What the page writes into Dash's stores. playground/_web/app.py has the other side.
/** @import { Scene, Ticketed } from "#wire" */
import { store } from "#edit/state/model.js";
import { on } from "#show/events.js";

/** @param {Ticketed} request */
export function setOffCallback(request) {
  window.dash_clientside.set_props("request", { data: request });
}

/** Keeps dcc.Store("scene") up with the resting picture, for a developer's own callbacks. */
export function startPublishing() {
  /** @type {Scene | null} */
  let published = null;
  let publishedText = "";
  on("rested", () => {
    if (store.scene === published) return;
    published = store.scene;
    const text = JSON.stringify(published);
    if (text === publishedText) return;
    publishedText = text;
    window.dash_clientside.set_props("scene", { data: text });
  });
}
