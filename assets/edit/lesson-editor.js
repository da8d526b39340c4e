// Making a lesson without code. The draft is kept in this browser until it is saved as a file.
"use strict";
{
  const { element, button } = LD;
  const KEY = "lesson draft";
  const EMPTY = { version: 1, title: "My lesson", notation: "mixed", steps: [] };
  let [draft, opened, unstored] = [EMPTY, null, false];

  function keep() {
    unstored = !LD.storage.write("localStorage", KEY, draft);
    LD.byId("draft-warning").hidden = !unstored;
  }

  function change(edit, open = opened) {
    edit();
    opened = open;
    keep();
    show();
  }

  function field(label, value, set, tag = "input") {
    const input = element(tag, {
      class: "form-control",
      maxlength: 1000,
      input: () => keep(set(input.value)),
    });
    input.value = value;
    return element("label", {}, label, input);
  }

  function question(step) {
    if (!step.question) {
      const ask = () => change(() => (step.question = { text: "", answer: "", scene: null }));
      return [button({ click: ask }, "Add a question")];
    }
    const useScene = () => change(() => (step.question.scene = LD.store.scene));
    const label = `${step.question.scene ? "Replace" : "Set"} the answer’s scene with the current one`;
    return [
      field("Question", step.question.text, (text) => (step.question.text = text)),
      field("Answer", step.question.answer, (text) => (step.question.answer = text), "textarea"),
      button({ click: useScene }, label),
    ];
  }

  function stepEditor(step, i) {
    const { steps } = draft;
    const name = () => `${i + 1}. ${step.title || "Untitled"}`;
    const summary = element("summary", {}, name());
    const moveTo = (j) => steps[j] && change(() => steps.splice(j, 0, ...steps.splice(i, 1)), j);
    const plays = LD.widgets.Toggle({ label: "Play on opening" }, (on) => keep((step.play = on)));
    plays.show(step.play);
    const retitle = (text) => {
      step.title = text;
      summary.textContent = name();
    };
    const actions = [
      button({ click: () => change(() => (step.scene = LD.store.scene)) }, "Use the current scene"),
      button({ click: () => moveTo(i - 1) }, "Earlier"),
      button({ click: () => moveTo(i + 1) }, "Later"),
      button(
        { click: () => confirm(`Delete step ${name()}?`) && change(() => steps.splice(i, 1), null) },
        "Delete",
      ),
    ];
    const form = element(
      "div",
      { class: "form" },
      field("Title", step.title, retitle),
      field("Two or three sentences", step.text, (text) => (step.text = text), "textarea"),
      field("Book reference", step.reference, (text) => (step.reference = text)),
      ...question(step),
      element("div", { class: "buttons" }, ...actions, ...plays.nodes),
    );
    const toggle = ({ target }) => target.open && (opened = i);
    return element("details", { toggle, ...(i === opened && { open: "" }) }, summary, form);
  }

  function show() {
    const title = field("Lesson title", draft.title, (text) => (draft.title = text));
    LD.byId("draft").replaceChildren(...(draft.steps.length ? [title, ...draft.steps.map(stepEditor)] : []));
    for (const node of document.querySelectorAll("button[name^=draft-][value=whole]"))
      node.disabled = !draft.steps.length;
    document.querySelector("button[name=draft-copy]").hidden = !LD.lessons.current;
    LD.byId("draft").querySelector("details[open] input")?.focus();
  }

  // A question that was never written is left out.
  const text = () =>
    JSON.stringify({
      ...draft,
      steps: draft.steps.map((step) => ({ ...step, question: step.question?.text ? step.question : null })),
    });

  async function exportHtml(body) {
    const response = await LD.server.checked(LD.server.post("api/lesson/export", body));
    if (response) LD.download("lesson.html", await response.blob());
  }

  function append(steps, notation) {
    const add = () => {
      if (!draft.steps.length) draft.notation = notation;
      draft.steps.push(...steps);
    };
    change(add, draft.steps.length);
  }

  Object.assign(LD.commands, {
    "draft-add"() {
      LD.player.pause();
      const { scene } = LD.store;
      append(
        [{ title: "", text: LD.byId("status").textContent, reference: "", scene, play: false }],
        scene.notation,
      );
    },
    "draft-copy": () => append(structuredClone(LD.lessons.current.steps), LD.lessons.current.notation),
    "draft-teach": () => LD.lessons.open(text()),
    "draft-save": () => LD.download("lesson.json", new Blob([text()], { type: "application/json" })),
    "draft-export": () => exportHtml(text()),
    "draft-discard": () => confirm("Discard your lesson?") && change(() => (draft = structuredClone(EMPTY))),
    async "lesson-export"(name) {
      const lesson = await LD.server.json(fetch(`${LD.config.root}api/lesson/${name}`));
      if (lesson) exportHtml(JSON.stringify(lesson));
    },
  });

  LD.on("dialog", (id) => {
    if (id !== "lessons") return;
    if (!unstored) draft = LD.storage.read("localStorage", KEY) ?? structuredClone(EMPTY);
    opened = null;
    show();
  });
}
