// Fetching the site's packed files, each once.
/** @import { Download } from "#wire" */
import { fetchWhileItFlows } from "#edit/app/fetching.js";

/** @type {Map<string, Promise<Blob>>} */
const fetched = new Map();

/**
 * @param {string} address
 * @param {(bytes: number) => void} [onProgress] Told how many have come so far.
 */
export async function fetchFile(address, onProgress) {
  const { refused, chunks } = await fetchWhileItFlows(address, null, onProgress);
  if (refused) throw new Error(`The host does not have ${address}.`);
  return new Blob(chunks);
}

/**
 * A damaged file fails gzip's checksum.
 * @param {Blob} packed
 */
function unpacked(packed) {
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

/**
 * @param {Download} file
 * @param {(bytes: number) => void} [onProgress]
 */
export function download({ address }, onProgress) {
  const blob = fetched.get(address) ?? fetchFile(address, onProgress).then(unpacked);
  fetched.set(address, blob);
  blob.catch(() => fetched.delete(address));
  return blob;
}
