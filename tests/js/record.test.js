import assert from "node:assert/strict";
import { test } from "node:test";
import { fromRecord, toRecord } from "#site/record.js";

function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

function attempts(count, answerOf) {
  const random = seeded(7);
  const letters = (length) => Array.from({ length }, () => Math.floor(16 * random()).toString(16)).join("");
  return Array.from({ length: count }, (_, i) => ({
    step: `s-${letters(5)}`,
    key: i % 2 ? "" : `k-${i}`,
    words: i % 2 ? letters(4) : "",
    question: letters(10),
    answer: answerOf(i, random),
    within: [0.01, null, undefined][i % 3],
    earlier: [],
    gave_up: i % 5 === 0,
    shows_answer: i % 10 === 0,
    marked: { right: i % 3 > 0, text: "", drawn: {}, wrong_boxes: [] },
  }));
}

test("a set's answers come back whole", async () => {
  const kept = {
    answers: { 0: attempts(45, (i, random) => [`${i} √2`, random().toFixed(4)]) },
    progress: { a: 1 },
  };
  assert.deepEqual(await fromRecord(await toRecord(kept)), kept);
});

test("when the answers do not fit, every mark still does, and so do the short answers", async () => {
  const points = (random) => Array.from({ length: 300 }, () => [random(), random(), 0]);
  const given = attempts(100, (i, random) => (i % 25 === 1 ? { points: points(random) } : [String(i)]));
  const record = await toRecord({ answers: { 0: given }, progress: {} });
  assert.ok(record.length <= 4096);
  const expected = given.map((attempt) => (attempt.answer.points ? { ...attempt, answer: null } : attempt));
  assert.deepEqual((await fromRecord(record)).answers[0], expected);
});

test("a record that was cut short is refused", async () => {
  const record = await toRecord({ answers: { 0: attempts(9, String) }, progress: {} });
  await assert.rejects(fromRecord(record.slice(0, 101)));
});
