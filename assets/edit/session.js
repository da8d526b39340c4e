// What the page opens on, and keeping it across a reload. Session storage is this tab's alone.
"use strict";
{
  const KEY = `scene ${location.pathname}`;
  const PAGE_OPTIONS = ["theme", "present", "embed"];
  let saveTimer;

  // A browser may refuse storage, in a frame or when it is full. The page works without it.
  LD.storage = {
    read(area, key) {
      try {
        return JSON.parse(window[area].getItem(key));
      } catch {
        return null;
      }
    },
    write(area, key, value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };

  function save() {
    const { scene, untouched, remembered, past } = LD.store.state;
    if (scene)
      LD.storage.write("sessionStorage", KEY, { scene, untouched, remembered, past: past.slice(-1) });
  }

  // The address is tidied afterwards, so that a reload keeps the edits and does not reopen it.
  function openAddress() {
    const [query, options] = [new URLSearchParams(location.search), new URLSearchParams()];
    for (const name of PAGE_OPTIONS) {
      if (query.has(name)) options.set(name, query.get(name));
      query.delete(name);
    }
    const fragment = location.hash;
    if (!query.size && !fragment.includes("=")) return false;
    history.replaceState(null, "", location.pathname + (options.size ? `?${options}` : ""));
    const claim = { query, fragment, taken: false };
    LD.emit("address", claim);
    const untouched = !fragment && !["preset", "n", "noise", "seed"].some((name) => query.has(name));
    if (!claim.taken)
      LD.store.act(() => ({ do: "open", query: String(query), fragment }), { run: true, untouched });
    return true;
  }

  LD.on("start", () => {
    const saved = LD.storage.read("sessionStorage", KEY);
    if (saved?.scene) LD.store.update((state) => ({ ...state, ...saved }));
    else if (LD.config.scene) LD.store.replace(LD.config.scene);
    if (!openAddress() && !LD.store.scene) {
      if (LD.config.lesson) LD.lessons.enter(LD.config.lesson);
      else LD.sync.openDefault();
    }
    addEventListener("hashchange", openAddress);
    addEventListener("pagehide", save);
  });

  LD.on("scene", () => {
    clearTimeout(saveTimer);
    saveTimer = setTimeout(save, 400);
  });
}
