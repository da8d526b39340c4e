// A site's entry. It is the served page, with Python in the browser in place of the server.
/** @import { PageConfig, SiteConfig } from "#wire" */
import { startPage } from "#edit/app/main.js";
import { byId } from "#show/dom.js";
import { preparePackage } from "#site/package.js";
import { createTransport } from "#site/transport.js";

/** A browser refuses this on plain http, and in some frames. The site then needs its host. */
function keepForOffline() {
  try {
    navigator.serviceWorker.register("service-worker.js").catch(() => {});
  } catch {
    // As above.
  }
}

/** @type {PageConfig} */
const config = JSON.parse(byId("page-config").textContent);
/** @type {SiteConfig} */
const site = JSON.parse(byId("site-config").textContent);
if (location.protocol === "file:") {
  // From there a browser would fetch neither Python nor an answer.
  document.body.textContent = "This page needs a web host. To try it, run python preview.py in its folder.";
} else if (site.package.length) {
  const startReporting = await preparePackage(site.package, config);
  startPage(
    config,
    createTransport(site, () => {}),
  );
  startReporting();
} else {
  startPage(config, createTransport(site, keepForOffline));
}
