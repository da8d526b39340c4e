import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { addPoint, openQueue, settle, xs } from "./parts.js";

beforeEach(() => {
  mock.timers.reset();
  mock.timers.enable({ apis: ["setTimeout"] });
});

async function drawnQueue() {
  const queue = openQueue();
  await queue.answer();
  return queue;
}

async function pass(milliseconds) {
  mock.timers.tick(milliseconds);
  await settle();
}

test("one request is in flight, and the next carries the newest scene", async () => {
  const { store, sync, requests, answer } = await drawnQueue();
  for (const x of [1, 2, 3]) addPoint(store, x);
  assert.equal(requests.length, 1);
  assert.deepEqual(xs((await answer()).scene), [1]);
  assert.equal(sync.waiting(), true);
  assert.deepEqual(xs((await answer()).scene), [1, 2, 3]);
  assert.equal(sync.waiting(), false);
  assert.deepEqual(requests, []);
});

test("a drag asks the route for live frames, and its end commits a whole one", async () => {
  const { store, sync, viewer, answer } = await drawnQueue();
  viewer.dragging = true;
  addPoint(store, 1);
  const during = await answer();
  viewer.dragging = false;
  sync.nudge();
  const after = await answer();
  assert.deepEqual([during.route, during.detail], ["render", "live"]);
  assert.deepEqual([after.route, after.detail], ["commit", "still"]);
});

test("a step or a turn of the camera needs no request", async () => {
  const { store, requests } = await drawnQueue();
  store.edit(() => ({ step: 3, camera: {} }), { passing: true });
  assert.deepEqual(requests, []);
});

test("after an edit the run is fetched only once the user has paused", async () => {
  const { store, viewer, requests, answer } = await drawnQueue();
  addPoint(store, 1);
  await answer({ length: 5 });
  await pass(300);
  assert.deepEqual(requests, []);
  await pass(5000);
  await answer({ length: 5 });
  assert.equal(Object.keys(viewer.view.frames).length, 5);
});

test("a run that an edit has overtaken is not shown", async () => {
  const { store, sync, viewer, answer } = await drawnQueue();
  addPoint(store, 1);
  await answer({ length: 5 });
  const loading = sync.loadRun();
  addPoint(store, 2);
  await answer({ length: 5 });
  assert.equal(await loading, false);
  assert.equal(Object.keys(viewer.view.frames).length, 1);
});

test("with no answer it says so, keeps the points and tries again", async () => {
  const { store, requests, said, answer } = await drawnQueue();
  addPoint(store, 1);
  requests.shift().reject(new Error("down"));
  await settle();
  assert.match(said.trouble, /points are kept/);
  await pass(5000);
  assert.deepEqual(xs((await answer()).scene), [1]);
  assert.equal(said.trouble, "");
});

test("a scene that is refused gives way to the last one drawn", async () => {
  const { store, said, answer } = await drawnQueue();
  addPoint(store, 1);
  await answer();
  addPoint(store, 1e99);
  await answer({ error: "Too far." });
  assert.equal(said.notice, "Too far.");
  assert.deepEqual(xs(store.scene), [1]);
});

test("a drag keeps two requests in flight, and a reply that was overtaken is dropped", async () => {
  const { store, viewer, requests, answer } = await drawnQueue();
  viewer.dragging = true;
  for (const x of [1, 2, 3]) addPoint(store, x);
  assert.deepEqual(
    requests.map(({ scene }) => xs(scene)),
    [[1], [1, 2]],
  );
  requests.reverse();
  await answer({ length: 2 });
  await answer({ length: 1 });
  assert.equal(viewer.view.length, 2);
  assert.deepEqual(
    requests.map(({ scene }) => xs(scene)),
    [[1, 2, 3]],
  );
});

test("an opened scene's first frame comes first, and its run follows at once", async () => {
  const { sync, answer } = openQueue();
  assert.equal((await answer({ length: 5 })).detail, "still");
  assert.equal(sync.waiting(), true);
  await pass(100);
  assert.equal((await answer({ length: 5 })).detail, "run");
  assert.equal(sync.waiting(), false);
});
