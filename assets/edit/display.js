// The viewer's choices: theme, notation, presenter mode and embedding.
"use strict";
{
  const root = document.documentElement;
  const options = new URLSearchParams(location.search);

  function present(on) {
    root.classList.toggle("presenting", on);
    LD.setText(document.querySelector('button[name="present"]'), on ? "Stop" : "Present");
    LD.look.refresh();
  }

  Object.assign(LD.commands, {
    theme(theme) {
      LD.storage.write("localStorage", "theme", theme);
      LD.look.setTheme(theme);
    },
    notation: (notation) => LD.store.edit(() => ({ notation }), { passing: true }),
    present() {
      const on = !root.classList.contains("presenting");
      present(on);
      // Where full screen is refused, presenter mode simply fills the window.
      if (on) root.requestFullscreen?.().catch(() => {});
      else if (document.fullscreenElement) document.exitFullscreen();
    },
  });
  LD.keys.f = LD.commands.present;
  LD.keys.escape = () => present(false);

  LD.on("build", () => {
    const theme = options.get("theme") ?? LD.storage.read("localStorage", "theme");
    if (["light", "dark"].includes(theme)) root.dataset.bsTheme = theme;
    root.classList.toggle("embedded", options.has("embed"));
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
  });
  LD.on("start", () => options.has("present") && present(true));
  LD.on("scene", ({ scene }) => LD.markPressed("notation", scene.notation));
}
