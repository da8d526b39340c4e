// A browser may refuse storage, in a frame or when it is full. The page works without it.
/** @import { OwnTable } from "#wire" */
import { isOwnTable, keepTable, keptTable } from "#edit/base/kept-tables.js";

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * What `write` was last given, or null.
 * @param {Area} area
 * @param {string} key
 * @param {(name: string, value: any) => unknown} [revive]
 */
export function read(area, key, revive) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null", revive);
  } catch {
    return null;
  }
}

/**
 * Returns whether it was stored.
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value
 * @param {(name: string, value: any) => unknown} [replace]
 */
export function write(area, key, value, replace) {
  try {
    window[area].setItem(key, JSON.stringify(value, replace));
    return true;
  } catch {
    return false;
  }
}

/** @param {Area} area */
export function keys(area) {
  try {
    return Object.keys(window[area]);
  } catch {
    return [];
  }
}

/**
 * Frames share their tab's storage, so each has a name of its own in its entry of the history.
 * @param {string} name
 */
function keyInTab(name) {
  const key = `${name} ${location.pathname}`;
  if (window.top === window) return key;
  if (!history.state?.frame) history.replaceState({ frame: Math.random() }, "");
  return `${key} ${history.state.frame}`;
}

/**
 * Across a reload, for this tab or frame alone.
 * @param {string} name
 * @param {unknown} value
 */
export function keepInTab(name, value) {
  /** @type {Set<string>} */
  const digests = new Set();
  const isStored = write("sessionStorage", keyInTab(name), value, (field, table) => {
    if (field !== "table" || !isOwnTable(table)) return table;
    keepTable(table);
    digests.add(table.digest);
    return { digest: table.digest };
  });
  const named = { ...read("sessionStorage", keyInTab("tables")), [name]: [...digests] };
  return write("sessionStorage", keyInTab("tables"), named) && isStored;
}

/** @type {Map<string, OwnTable | null>} */
const fetchedTables = new Map();

/** The digests of the tables in all that this tab has kept. */
export function tablesInTab() {
  /** @type {Record<string, string[]>} */
  const named = read("sessionStorage", keyInTab("tables")) ?? {};
  return [...new Set(Object.values(named).flat())];
}

/** It must come before `keptInTab`, which gives null for any other table. Resolves to whether all were found. */
export async function fetchTablesInTab() {
  for (const digest of tablesInTab()) fetchedTables.set(digest, await keptTable(digest));
  return [...fetchedTables.values()].every(Boolean);
}

/** @param {string} name */
export function keptInTab(name) {
  return read("sessionStorage", keyInTab(name), (field, table) => {
    if (field !== "table" || !table?.digest) return table;
    return fetchedTables.get(table.digest) ?? null;
  });
}
