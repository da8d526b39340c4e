// The exported page: every slide's whole run is in the file, and this picks the one on show.
"use strict";
{
  let shown = 0;

  function show(index) {
    const { slides } = LD.config;
    const slide = slides[(shown = index)];
    for (const part of ["heading", "text", "reference"]) LD.setText(LD.byId(`slide-${part}`), slide[part]);
    LD.byId("slide-heading").hidden = !slide.heading;
    LD.byId("slide").hidden = !(slide.heading || slide.text || slide.reference);
    LD.setText(LD.byId("slide-count"), `${index + 1} of ${slides.length}`);
    for (const button of document.getElementsByName("turn"))
      button.disabled = !slides[index + Number(button.value)];
    LD.stage.setScene(slide.scene);
    LD.stage.setView(slide.view);
  }

  LD.commands.turn = (by) => LD.config.slides[shown + Number(by)] && show(shown + Number(by));

  LD.on("camera", (camera) => LD.stage.setScene({ ...LD.stage.scene, camera }));
  LD.on("start", () => {
    show(0);
    if (LD.config.slides.length < 2) return;
    LD.byId("slides").hidden = false;
    Object.assign(LD.keys, { pageup: () => LD.commands.turn(-1), pagedown: () => LD.commands.turn(1) });
  });
  LD.start(LD.byId("config").textContent);
}
