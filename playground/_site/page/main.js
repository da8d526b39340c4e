// A site's entry. It is the served page, with Python in the browser in place of the server.
/** @import { SiteConfig } from "#wire" */
import { start as startPage } from "#edit/app/main.js";
import { byId } from "#show/dom.js";
import { createTransport } from "#site/transport.js";

/** A browser refuses this on plain http, and in some frames. The site then needs its host. */
function keepForOffline() {
  try {
    navigator.serviceWorker.register("service-worker.js").catch(() => {});
  } catch {
    // As above.
  }
}

/** @param {string} configText */
export function start(configText) {
  /** @type {SiteConfig} */
  const site = JSON.parse(byId("site").textContent);
  return startPage(configText, () => createTransport(site, keepForOffline));
}
