// Walking through a lesson. The user's own scene and its history wait until they leave.
"use strict";
{
  const { element, button } = LD;
  const KEY = `lesson ${location.pathname}`;
  // `name` is a shipped lesson's; `own` is the state to return to.
  let walk = null;
  let edited = new Map();
  let parts;
  let playWhenShown = null;

  const place = () => `${walk.index} ${walk.answered}`;
  const step = () => walk.lesson.steps[walk.index];
  const original = () => (walk.answered && step().question.scene ? step().question : step());

  function remember() {
    const own = walk?.own && { ...walk.own, past: [], future: [] };
    LD.storage.write("sessionStorage", KEY, walk && { ...walk, own });
  }

  function showScene(notation = LD.store.scene.notation) {
    const scene = { ...(edited.get(place()) ?? original().scene), notation };
    const plays = original().play && !edited.has(place()) && !LD.look.calm.matches;
    // Fresh `classes` ask for the whole run at once, and tell this scene from any other.
    Object.assign(scene, { classes: [...scene.classes], step: plays ? 0 : scene.step });
    playWhenShown = plays ? scene.classes : null;
    LD.store.update((state) => ({ ...state, scene, untouched: false, past: [], future: [], gesture: null }));
    remember();
  }

  function go(index, answered) {
    if (index < 0 || index >= walk.lesson.steps.length) return;
    if (LD.store.state.past.length) edited.set(place(), LD.store.scene);
    const keepsScene = index === walk.index && !step().question?.scene;
    Object.assign(walk, { index, answered });
    if (!keepsScene) return showScene();
    remember();
    showWords();
  }

  function showWords() {
    LD.byId("lesson").hidden = !walk;
    document.body.classList.toggle("teaching", Boolean(walk));
    if (!walk || !LD.store.scene) return;
    const { title, text, reference, question } = step();
    const symbols = LD.config.notations[LD.store.scene.notation];
    const filled = (words) => words.replace(/\{(g|C|K|phi|a)\}/g, (_, name) => symbols[name]);
    const unanswered = question && !walk.answered;
    LD.setText(parts.title, filled(title));
    LD.setText(parts.reference, reference);
    LD.setText(parts.before, walk.answered ? "" : `${filled(text)} `);
    LD.setText(parts.question, filled(question?.text ?? ""));
    LD.setText(parts.after, walk.answered ? ` ${filled(question.answer)}` : "");
    LD.setText(parts.count, `${walk.index + 1} / ${walk.lesson.steps.length}`);
    LD.setText(parts.next, unanswered ? "Answer" : "Next");
    parts.next.disabled = !unanswered && walk.index === walk.lesson.steps.length - 1;
    parts.back.disabled = !walk.index && !walk.answered;
  }

  // The page counts as busy while a lesson is on its way.
  async function enterFrom(request, options) {
    const lesson = await LD.sync.during(LD.server.json(request));
    if (lesson) lessons.enter(lesson, options);
    else if (!LD.store.scene) LD.sync.openDefault();
  }

  const lessons = (LD.lessons = {
    get current() {
      return walk?.lesson;
    },

    enter(lesson, { name = null, index = 0 } = {}) {
      LD.commands.close();
      LD.store.update((state) => {
        const own = walk ? walk.own : state.scene && state;
        walk = { lesson, name, own, index: LD.clamp(index, 0, lesson.steps.length - 1), answered: false };
        edited = new Map();
        queueMicrotask(() => showScene(lesson.notation));
        return state;
      });
    },

    open: (text) => enterFrom(LD.server.post("api/lesson", text)),
    openShipped: (name, index) =>
      enterFrom(fetch(`${LD.config.root}api/lesson/${encodeURIComponent(name)}`), { name, index }),
  });

  Object.assign(LD.commands, {
    lesson: (name) => lessons.openShipped(name, 0),
    "lesson-next": () =>
      step().question && !walk.answered ? go(walk.index, true) : go(walk.index + 1, false),
    "lesson-back": () => go(walk.answered ? walk.index : walk.index - 1, false),
    "lesson-reset"() {
      edited.delete(place());
      showScene();
    },
    "lesson-leave"() {
      const { own } = walk;
      walk = null;
      remember();
      showWords();
      if (own) LD.store.update(() => ({ ...own, scene: { ...own.scene, classes: [...own.scene.classes] } }));
    },
    async "lesson-link"() {
      const alone = JSON.stringify({ ...walk.lesson, steps: [step()] });
      const found = walk.name
        ? { link: `?lesson=${walk.name}&step=${walk.index + 1}` }
        : await LD.server.json(LD.server.post("api/lesson/link", alone));
      if (!found) return;
      LD.byId("step-link-text").value = location.origin + location.pathname + found.link;
      LD.commands.dialog("step-link");
      LD.byId("step-link-text").select();
    },
  });
  LD.keys.pagedown = () => LD.commands[walk ? "lesson-next" : "forward"]();
  LD.keys.pageup = () => LD.commands[walk ? "lesson-back" : "back"]();

  LD.on("build", () => {
    parts = {
      title: element("h2"),
      reference: element("cite"),
      before: element("span"),
      question: element("strong"),
      after: element("span"),
      count: element("span", { class: "count" }),
      back: button({ name: "lesson-back" }, "Back"),
      next: button({ name: "lesson-next", class: "btn btn-accent" }, "Next"),
    };
    const small = (name, text) => button({ name: `lesson-${name}`, class: "btn btn-link" }, text);
    const heading = element("div", { class: "heading" }, parts.title, parts.reference);
    const prose = element("p", {}, parts.before, parts.question, parts.after);
    const extras = [parts.count, small("reset", "Reset"), small("link", "Link"), small("leave", "Leave")];
    LD.byId("lesson").append(
      element("div", { class: "words", "aria-live": "polite" }, heading, prose),
      element(
        "div",
        { class: "steps" },
        element("div", {}, parts.back, parts.next),
        element("div", {}, ...extras),
      ),
    );
    const resized = () =>
      LD.byId("page").style.setProperty("--lesson", `${LD.byId("lesson").offsetHeight}px`);
    new ResizeObserver(() => requestAnimationFrame(resized)).observe(LD.byId("lesson"));
    walk = LD.storage.read("sessionStorage", KEY);
  });

  LD.on("address", (claim) => {
    const { query, fragment } = claim;
    claim.taken = query.has("lesson") || fragment.startsWith("#lesson=");
    if (query.has("lesson")) lessons.openShipped(query.get("lesson"), (parseInt(query.get("step")) || 1) - 1);
    else if (claim.taken) enterFrom(LD.server.post("api/lesson/from-link", fragment, "text/plain"));
    else if (walk) LD.commands["lesson-leave"]();
  });
  LD.on("lesson-file", lessons.open);
  LD.on("scene", showWords);
  LD.on("rested", () => {
    if (playWhenShown === LD.store.scene.classes && !LD.store.state.past.length) LD.player.play();
    playWhenShown = null;
  });
}
