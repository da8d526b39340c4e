// The course system that has launched this page, through SCORM 1.2.

/**
 * Every call takes and gives text, though some systems answer with true and false themselves.
 * @typedef {Record<string, (...texts: string[]) => string | boolean>} Api
 */

/**
 * @param {Window | null} start
 * @returns {Api | null}
 */
function apiAtOrAbove(start) {
  for (let frame = start; frame; frame = frame.parent === frame ? null : frame.parent) {
    try {
      const api = Reflect.get(frame, "API");
      if (api?.LMSInitialize) return api;
    } catch {
      // A frame of another origin. One above it may still be ours.
    }
  }
  return null;
}

/** @param {number} milliseconds */
function timespan(milliseconds) {
  const seconds = Math.min(Math.round(milliseconds / 1000), 9999 * 3600);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

/** Null if there is none, or it will not begin. */
export function connect() {
  const api = apiAtOrAbove(window) ?? apiAtOrAbove(window.top?.opener);

  /**
   * @param {string} name
   * @param {string[]} texts
   */
  function call(name, ...texts) {
    try {
      return String(api?.[name](...texts) ?? "");
    } catch {
      return ""; // its window has closed, or its own script has failed
    }
  }

  // After a reload of this frame alone, it has begun already, and refuses to do so again.
  call("LMSInitialize", "");
  if (!call("LMSGetValue", "cmi.core.student_id")) return null;
  return {
    /** @param {string} name */
    read: (name) => call("LMSGetValue", name),

    /**
     * Returns whether the system has taken it all.
     * @param {Record<string, string>} values
     */
    save(values) {
      const all = {
        ...values,
        "cmi.core.exit": "suspend",
        "cmi.core.session_time": timespan(performance.now()),
      };
      const replies = Object.entries(all).map(([name, value]) => call("LMSSetValue", name, value));
      return [...replies, call("LMSCommit", "")].every((reply) => reply === "true");
    },

    finish: () => call("LMSFinish", ""),
  };
}
