// The Share dialog: the link, its QR code, and the files that the scene can be saved as.
"use strict";
{
  const { element } = LD;
  const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
  const FIGURES = { plane: "The plane", side: "The second space", companion: "The companion" };
  const NO_SERVER = "The server did not answer. You can still save the scene file.";
  const KEEP_FILE_MS = 60000;
  let linked;

  const tell = (text) => LD.setText(LD.byId("share-message"), text);

  LD.download = (name, blob) => {
    const href = URL.createObjectURL(blob);
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  };

  async function post(route, fields) {
    const body = JSON.stringify({ scene: LD.store.scene, ...fields });
    const response = await LD.server.post(route, body).catch(() => Promise.reject(new Error(NO_SERVER)));
    if (!response.ok) throw new Error((await response.json()).error);
    return response;
  }

  async function save(ending, make) {
    const name = `${LD.store.scene.lab}-${ending}`;
    tell(`Making ${name}…`);
    try {
      LD.download(name, await make());
      tell(`Saved ${name}.`);
    } catch (error) {
      tell(error.message);
    }
  }

  // Without an answer yet, the boxes are empty and can never hold an older scene's link.
  function showLink({ link = "", qr }) {
    const frame = element("iframe", {
      src: link?.replace("#", "?embed#"),
      title: "Linear Discriminants",
      width: "100%",
      height: 720,
      style: "border:0",
    });
    LD.byId("share-link").value = link ?? "";
    LD.byId("share-embed").value = link ? frame.outerHTML : "";
    LD.byId("share-links").hidden = link === null;
    LD.byId("share-too-large").hidden = link !== null;
    LD.byId("share-code").hidden = LD.byId("share-no-code").hidden = true;
    if (qr !== undefined) LD.byId(qr ? "share-code" : "share-no-code").hidden = false;
    const picture = (alt) => (qr ? [element("img", { src: qr, alt })] : []);
    LD.byId("share-code").replaceChildren(...picture("The link as a QR code"), "Show large");
    LD.byId("room-code").replaceChildren(...picture("The link as a QR code"));
  }

  async function refreshLink() {
    const { scene } = LD.store;
    if (!LD.byId("share").open || scene === linked) return;
    linked = scene;
    showLink({});
    try {
      const answer = await (await post("api/link", { base: location.origin + location.pathname })).json();
      if (scene === linked) showLink(answer);
    } catch (error) {
      linked = null;
      tell(error.message);
    }
  }

  Object.assign(LD.commands, {
    copy(id) {
      const box = LD.byId(id);
      if (!box.value) return;
      box.select();
      // The clipboard API is missing on plain http, which is how a room is served.
      tell(document.execCommand("copy") ? "Copied." : "Press Ctrl+C to copy.");
    },
    "save-scene": () => save("scene.json", () => new Blob([JSON.stringify(LD.store.scene)])),
    export: (kind) => save(kind, async () => (await post(`api/export/${kind}`)).blob()),
    picture(kind) {
      const { value } = LD.byId("share-figure").firstChild;
      save(`${value}.${kind}`, () => LD.picture[kind](LD.stage.figures[value]));
    },
  });

  LD.on("build", () => {
    for (const [id, label] of [
      ["share-link", "Link"],
      ["share-embed", "Code to embed in a page"],
    ]) {
      const focus = ({ target }) => target.select();
      LD.byId(`${id}-box`).append(
        element("input", {
          id,
          type: "text",
          readonly: "",
          class: "form-control",
          "aria-label": label,
          focus,
        }),
      );
    }
    LD.byId("share-figure").append(element("select", { class: "form-select", "aria-label": "Figure" }));
    LD.byId("share-loopback").hidden = !LOOPBACK.test(location.hostname);
  });
  LD.on("scene", refreshLink);
  LD.on("dialog", (id) => {
    if (id !== "share") return;
    LD.player.pause();
    tell("");
    const shown = Object.entries(FIGURES).filter(
      ([name]) => LD.stage.figures[name].figure && LD.stage.figures[name].size[0],
    );
    LD.fill(LD.byId("share-figure").firstChild, shown.join(), () =>
      shown.map(([value, title]) => element("option", { value }, title)),
    );
    refreshLink();
  });
}
