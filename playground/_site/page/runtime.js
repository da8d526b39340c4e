// Downloading Python, with the wait on show.
/** @import { SiteConfig } from "#wire" */
import { messages } from "#edit/base/messages.js";
import { download } from "#site/downloads.js";

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/** @param {SiteConfig["runtime"]} files */
export function createRuntime(files) {
  const size = sum(Object.values(files).map((file) => file.size));
  /** @type {Record<string, number>} */
  const arrived = {};

  function showProgress() {
    // In tens, since a screen reader says each change.
    const percent = 10 * Math.floor((10 * sum(Object.values(arrived))) / size);
    messages.progress(percent < 100 ? `Downloading Python: ${percent}%` : "Starting Python…");
  }

  /** @param {string} name */
  async function part(name) {
    const blob = await download(files[name], (bytes) => {
      arrived[name] = bytes;
      showProgress();
    });
    return [name, blob];
  }

  /** @returns {Promise<Record<string, Blob>>} */
  async function parts() {
    return Object.fromEntries(await Promise.all(Object.keys(files).map(part)));
  }

  return { parts, showProgress };
}
