// Notices, which pass; trouble, which stays until it is over; and dialogs.
"use strict";
{
  const NOTICE_MS = 12000;
  let timer;

  LD.messages = {
    trouble: (text) => LD.setText(LD.byId("trouble"), text),
    notice(text) {
      const dismiss = LD.button({ name: "dismiss", "aria-label": "Dismiss" }, "×");
      LD.byId("notice").replaceChildren(...(text ? [LD.element("span", {}, text), dismiss] : []));
      clearTimeout(timer);
      if (text) timer = setTimeout(LD.commands.dismiss, NOTICE_MS + 30 * text.length);
    },
  };

  Object.assign(LD.commands, {
    dismiss: () => LD.messages.notice(""),
    close: () => document.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close()),
    dialog(id) {
      LD.commands.close();
      LD.byId(id).showModal();
      LD.emit("dialog", id);
    },
  });
  LD.keys["?"] = () => LD.commands.dialog("settings");

  document.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
    if (!target.matches("dialog")) return;
    const { left, right, top, bottom } = target.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) target.close();
  });
}
