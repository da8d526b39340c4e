import assert from "node:assert/strict";
import { test } from "node:test";
import { addPoint, openStore, SCENE, xs } from "./parts.js";

test("an edit made behind an action shows at once, and lands on top of it", () => {
  const store = openStore();
  store.act(() => ({ do: "preset" }));
  addPoint(store, 9);
  assert.deepEqual(xs(store.scene), [9]);
  assert.deepEqual(xs(store.settled.scene), []);
  store.finishAction({ points: [[1, 0, 0]] });
  assert.deepEqual(xs(store.scene), [1, 9]);
  store.undo();
  assert.deepEqual(xs(store.scene), [1]);
});

test("a refused action leaves no undo step, and loses no edit", () => {
  const store = openStore();
  store.act(() => ({ do: "preset" }));
  addPoint(store, 9);
  store.finishAction(null);
  assert.deepEqual(xs(store.scene), [9]);
  assert.equal(store.state.past.length, 1);
});

test("a gesture is one undo step", () => {
  const store = openStore();
  const stroke = Symbol();
  addPoint(store, 1, stroke);
  addPoint(store, 2, stroke);
  addPoint(store, 3);
  store.undo();
  assert.deepEqual(xs(store.scene), [1, 2]);
  store.undo();
  assert.deepEqual(xs(store.scene), []);
  store.redo();
  assert.deepEqual(xs(store.scene), [1, 2]);
});

test("of a gesture's waiting actions only the last is kept, but never at the cost of one sent", () => {
  const store = openStore();
  const gesture = Symbol();
  store.act(() => "sent", { gesture });
  store.nextAction.sent = true;
  store.act(() => "skipped", { gesture });
  store.act(() => "last", { gesture });
  const made = [];
  while (store.nextAction) {
    made.push(store.nextAction.make());
    store.finishAction({});
  }
  assert.deepEqual(made, ["sent", "last"]);
});

test("a lab's knobs are remembered when it is left", () => {
  const store = openStore();
  store.edit(() => ({ knobs: { rate: 2 } }));
  store.edit(() => ({ lab: "second", knobs: {} }));
  assert.deepEqual(store.state.remembered.first, { rate: 2 });
});

test("whatever the order of edits and replies, the points are those of doing it all in turn", () => {
  let seed = 1;
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  for (let round = 0; round < 200; round++) {
    const store = openStore();
    const finish = () => store.finishAction(store.nextAction.make());
    const history = [[]];
    for (let x = 0; x < 30; x++) {
      const choice = random();
      if (choice < 0.4) {
        addPoint(store, x);
        history.push([...history.at(-1), x]);
      } else if (choice < 0.6) {
        store.act(() => ({ points: [[x, 0, 0]] }));
        history.push([x]);
      } else if (choice < 0.75) {
        store.undo();
        if (history.length > 1) history.pop();
      } else if (store.nextAction) finish();
    }
    while (store.nextAction) finish();
    assert.deepEqual(xs(store.scene), history.at(-1));
    history.forEach(() => store.undo());
    assert.deepEqual(store.scene, SCENE);
  }
});

test("Undo and Redo leave the camera where it was last turned", () => {
  const store = openStore();
  addPoint(store, 1);
  addPoint(store, 2);
  store.undo();
  store.adjust(() => ({ camera: "turned" }));
  store.undo();
  assert.deepEqual([xs(store.scene), store.scene.camera], [[], "turned"]);
  store.redo();
  store.redo();
  assert.deepEqual([xs(store.scene), store.scene.camera], [[1, 2], "turned"]);
});

test("revoking takes back its own gesture and no other", () => {
  const store = openStore();
  const stroke = Symbol();
  addPoint(store, 1);
  store.revoke(stroke);
  addPoint(store, 2, stroke);
  store.revoke(stroke);
  store.redo();
  assert.deepEqual(xs(store.scene), [1]);
});

test("a table is shared by the undo steps, and stays behind when the points change", () => {
  const store = openStore();
  const table = { digest: "d", values: "v" };
  store.open({ ...SCENE, version: 2, table });
  store.edit(() => ({ lab: "second" }));
  assert.equal(store.state.past.at(-1).scene.table, store.scene.table);
  addPoint(store, 1);
  assert.deepEqual([store.scene.version, store.scene.table], [1, undefined]);
  store.undo();
  assert.equal(store.scene.table, table);
  store.open({ ...SCENE, version: 1 });
  assert.equal(store.scene.table, undefined);
});
