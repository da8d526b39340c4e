// The one global. Scripts define things as they load, and use each other only after "start".
"use strict";
window.LD = (() => {
  const listeners = {};
  const LD = {
    config: null,
    // A <button name="…" value="…"> anywhere on the page runs the command of that name.
    commands: {},
    // Keys as KeyboardEvent spells them, in lower case, with "ctrl+" in front for Ctrl or ⌘.
    keys: {},
    on: (event, listener) => (listeners[event] ??= []).push(listener),
    emit: (event, detail) => listeners[event]?.forEach((listener) => listener(detail)),
    byId: (id) => document.getElementById(id),
    clamp: (value, low, high) => Math.min(Math.max(value, low), high),

    // Children that are strings stay text.
    element(tag, attributes = {}, ...children) {
      const node = document.createElement(tag);
      for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") node.addEventListener(name, value);
        else node.setAttribute(name, value);
      }
      node.append(...children);
      return node;
    },

    button: (attributes, ...children) =>
      LD.element("button", { type: "button", class: "btn btn-plain", ...attributes }, ...children),

    setText(node, text) {
      if (node.textContent !== text) node.textContent = text;
    },

    // Rebuild a node's children only when `signature` changes, and keep the keyboard's place.
    fill(node, signature, build) {
      if (node.signature === signature) return false;
      node.signature = signature;
      const focusable = () => [...node.querySelectorAll("button, input, select")];
      const place = focusable().indexOf(document.activeElement);
      node.replaceChildren(...build());
      focusable()[place]?.focus();
      return true;
    },

    markPressed(command, value) {
      for (const button of document.querySelectorAll(`button[name="${command}"]`)) {
        button.setAttribute("aria-pressed", button.value === String(value));
      }
    },

    start(config) {
      if (LD.config) return;
      if (!LD.byId("plane")) return void requestAnimationFrame(() => LD.start(config));
      LD.config = JSON.parse(config);
      for (const phase of ["build", "start"]) LD.emit(phase);
    },
  };

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    // After a mouse click, Space should play and not press this button again.
    if (button && event.detail && !button.closest("dialog")) button.blur();
    LD.commands[button?.name]?.(button.value, button);
  });

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!key || event.defaultPrevented || event.altKey || document.querySelector("dialog[open]")) return;
    const typing = target.matches("input:not([type=range], [type=checkbox]), textarea, select");
    const moves = target.matches("input") && /^(Arrow|Home|End)/.test(key);
    const presses = key === " " && target.matches("button, summary, input[type=checkbox]");
    if ((typing && !key.startsWith("Page")) || moves || presses) return;
    const run = LD.keys[(event.ctrlKey || event.metaKey ? "ctrl+" : "") + key.toLowerCase()];
    if (!run) return;
    event.preventDefault();
    run(event);
  });
  return LD;
})();
