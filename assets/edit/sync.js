// Keeps the view up with the scene: one request in flight, and the newest scene waits its turn.
"use strict";
{
  const RETRY_MS = 1500;
  // Someone who is still editing has no use for the whole run.
  const RUN_AFTER_MS = 700;
  // A busy server is given longer, this many times its last wait, since a run costs many edits.
  const PATIENCE = 10;
  const NEEDS_NO_RENDER = new Set(["step", "camera"]);
  let [asking, shown, retryTimer, runTimer, loadingRun, errands, waited] = [null, null, 0, 0, null, 0, 0];

  const sameScene = (a, b) => Object.keys(a).every((key) => a[key] === b[key] || NEEDS_NO_RENDER.has(key));
  const hasRun = () => Object.keys(LD.stage.view.frames).length === LD.stage.view.length;

  function outdated() {
    const { scene } = LD.store.settled;
    if (LD.store.nextAction) return true;
    return Boolean(scene) && (!shown || !sameScene(scene, shown.scene) || (shown.live && !LD.stage.dragging));
  }

  async function exchange() {
    const { settled, nextAction: entry } = LD.store;
    const live = LD.stage.dragging;
    const anew = entry ? entry.options.run : settled.scene.classes !== shown?.scene.classes;
    const request = {
      scene: settled.scene,
      action: entry?.make(settled),
      detail: live ? "live" : anew ? "run" : "still",
    };
    if (entry) entry.sent = true;
    const sent = performance.now();
    const reply = await (live ? LD.server.route(request) : LD.server.callback(request));
    waited = performance.now() - sent;
    if (reply.failed && !entry) throw new Error("The scene could not be drawn.");
    LD.messages.trouble("");
    if (reply.view) {
      shown = { scene: { ...settled.scene, ...reply.patch }, live };
      LD.stage.setView(reply.view);
    } else LD.messages.notice(reply.error ?? "The server failed to do that. Your points are kept.");
    if (entry) LD.store.finishAction(reply.patch);
    if (!reply.view && !LD.store.nextAction && (!entry || !LD.store.scene)) recover();
  }

  // The scene itself was refused: go back to the last one that was drawn, or to the opening one.
  function recover() {
    if (shown) return LD.store.replace(shown.scene, { passing: true });
    LD.store.update((state) => ({ ...state, scene: null }));
    openDefault();
  }

  const openDefault = () => LD.store.act(() => ({ do: "open" }), { run: true, untouched: true });

  // The plane counts as busy until `work`, which may replace the scene, is done.
  async function during(work) {
    errands++;
    LD.stage.redraw();
    try {
      return await work;
    } finally {
      errands--;
      LD.stage.redraw();
    }
  }

  function nudge() {
    if (asking) return;
    clearTimeout(retryTimer);
    clearTimeout(runTimer);
    if (!outdated()) {
      if (shown && !shown.live && !hasRun())
        runTimer = setTimeout(loadRun, Math.max(RUN_AFTER_MS, PATIENCE * waited));
      return;
    }
    asking = exchange().then(
      () => {
        asking = null;
        nudge();
      },
      () => {
        asking = null;
        LD.messages.trouble(
          "The server failed or is not answering. Your points are kept, and the page keeps trying.",
        );
        retryTimer = setTimeout(nudge, RETRY_MS);
      },
    );
  }

  // Resolves to false if an edit overtakes it, or if the server fails.
  async function loadRun(onFailure) {
    while (asking) await asking;
    if (!shown || outdated()) return false;
    if (hasRun()) return true;
    const mine = shown;
    if (loadingRun?.shown !== mine) {
      loadingRun = {
        shown: mine,
        reply: LD.server.route({ scene: mine.scene, detail: "run" }).catch(() => ({})),
      };
    }
    const { view } = await loadingRun.reply;
    if (mine !== shown || outdated()) return false;
    loadingRun = null;
    if (view) LD.stage.view = view;
    else onFailure?.();
    return Boolean(view);
  }

  LD.sync = { nudge, during, openDefault };
  LD.on("build", () => {
    LD.stage.waiting = () => errands > 0 || outdated();
    const failed = () => LD.messages.notice("The server failed to send the run. Try again.");
    LD.player.loadRun = () => (!outdated() && hasRun() ? true : during(loadRun(failed)));
  });
}
