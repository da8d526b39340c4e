import assert from "node:assert/strict";
import { test } from "node:test";
import { readNumber, written } from "#edit/base/numbers.js";

test("numbers are read as people type them", () => {
  const typed = {
    "1,5": 1.5,
    "0,005": 0.005,
    " −2 ": -2,
    ".5": 0.5,
    "1e−3": 0.001,
    "1234,567": 1234.567,
    "-0": 0,
  };
  for (const [text, value] of Object.entries(typed)) assert.deepEqual(readNumber(text, 1e15), { value });
});

test("what is unclear is refused, with the reason", () => {
  assert.match(readNumber("1,500", 1e15).fault, /1500 or 1\.500/);
  assert.match(readNumber("1e16", 1e15).fault, /limit is ±1e15/);
  for (const text of ["", "0x10", "Infinity", "1,234.5", "1 2"])
    assert.match(readNumber(text, 1e15).fault, /Type a/);
});

test("what is written can be read back, to four digits or all the whole ones", () => {
  assert.deepEqual([12345.678, -0.123456, 1234567, 2e-7].map(written), [
    "12346",
    "−0.1235",
    "1.235e6",
    "2e−7",
  ]);
  for (let power = -12; power < 15; power++) {
    const value = -Math.PI * 10 ** power;
    assert.ok(Math.abs(readNumber(written(value), 1e15).value / value - 1) < 5e-4);
  }
});
