// Fetching that is patient with a slow link, and gives up on a silent one.
/** @import { Answer, Body } from "#edit/state/python.js" */

// A request is given up once nothing has arrived for this long.
const SILENCE_MS = 15000;
// A browser does not say how an upload is going, so it is given the time that a slow link needs.
const SLOW_BYTES_PER_MS = 50;

/**
 * @param {Body} body
 * @returns {{ size: number, init: RequestInit }}
 */
function encoded(body) {
  if (body === null) return { size: 0, init: {} };
  const isRaw = typeof body === "string" || body instanceof Blob;
  const content = isRaw ? body : JSON.stringify(body);
  const headers = { "Content-Type": isRaw ? "application/octet-stream" : "application/json" };
  const size = typeof content === "string" ? content.length : content.size;
  return { size, init: { method: "POST", body: content, headers } };
}

/**
 * @param {string} address
 * @param {Body} body
 * @param {(bytes: number) => void} [onProgress] Told how many have come so far.
 * @returns {Promise<Answer>}
 */
export async function fetchWhileItFlows(address, body, onProgress) {
  const { size, init } = encoded(body);
  const silence = new AbortController();
  let timer = 0;
  /** @param {number} milliseconds */
  const allow = (milliseconds) => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), milliseconds);
  };
  try {
    allow(SILENCE_MS + size / SLOW_BYTES_PER_MS);
    const response = await fetch(address, { ...init, signal: silence.signal });
    if (response.status >= 500 || !response.body) throw new Error(`The server answered ${response.status}.`);
    const reader = response.body.getReader();
    const chunks = [];
    let arrived = 0;
    while (true) {
      allow(SILENCE_MS);
      const { done, value } = await reader.read();
      if (done) return { refused: !response.ok, chunks };
      chunks.push(value);
      arrived += value.length;
      onProgress?.(arrived);
    }
  } finally {
    clearTimeout(timer);
  }
}
