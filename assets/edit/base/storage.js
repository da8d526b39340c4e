// A browser may refuse storage, in a frame or when it is full. The page works without it.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * What `write` was last given, or null.
 * @param {Area} area
 * @param {string} key
 */
export function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Returns whether it was stored.
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value
 */
export function write(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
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
  return write("sessionStorage", keyInTab(name), value);
}

/** @param {string} name */
export function keptInTab(name) {
  return read("sessionStorage", keyInTab(name));
}
