// A user's own tables, which are too large for a tab's storage. That names them, and IndexedDB holds them.
/** @import { OwnTable } from "#wire" */

// All of a browser's tabs share this room.
const MOST_BYTES = 100 * 1024 * 1024;
// Some browsers neither open a database nor say that they will not.
const PATIENCE_MS = 10000;

/**
 * @param {any} value
 * @returns {value is OwnTable} Whether it is a table with its numbers. A shipped one is only a name.
 */
export function isOwnTable(value) {
  return typeof value?.digest === "string" && typeof value.values === "string";
}

/**
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(tables: IDBObjectStore) => IDBRequest<Result>} work
 * @returns {Promise<Result>}
 */
async function transact(mode, work) {
  /** @type {IDBDatabase} */
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open("linear-discriminants", 1);
    opening.onupgradeneeded = () =>
      opening.result
        .createObjectStore("tables", { keyPath: "table.digest" })
        .createIndex("age", ["used", "bytes"]);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
    setTimeout(reject, PATIENCE_MS);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction("tables", mode);
    const request = work(transaction.objectStore("tables"));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
    database.close();
  });
}

/** @param {IDBObjectStore} tables Those that were opened longest ago go. */
function makeRoom(tables) {
  let total = 0;
  const newestFirst = tables.index("age").openKeyCursor(null, "prev");
  newestFirst.onsuccess = () => {
    const cursor = newestFirst.result;
    if (!cursor) return;
    const [, bytes] = /** @type {number[]} */ (cursor.key);
    total += bytes;
    if (total > MOST_BYTES) tables.delete(cursor.primaryKey);
    cursor.continue();
  };
}

/** @type {Map<string, Promise<boolean>>} */
const keeping = new Map();

/**
 * Resolves to whether it was stored.
 * @param {OwnTable} table
 */
export function keepTable(table) {
  /** @param {IDBObjectStore} tables */
  function put(tables) {
    const request = tables.put({ table, used: Date.now(), bytes: JSON.stringify(table).length });
    makeRoom(tables);
    return request;
  }
  const kept = keeping.get(table.digest) ?? transact("readwrite", put).then(Boolean, () => false);
  keeping.set(table.digest, kept);
  return kept;
}

/**
 * @param {string} digest
 * @returns {Promise<OwnTable | null>}
 */
export async function keptTable(digest) {
  const record = await transact("readonly", (tables) => tables.get(digest)).catch(() => null);
  return record?.table ?? null;
}
