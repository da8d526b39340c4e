// Notices, which pass with the next edit; trouble, which stays until it is over; and the sign of waiting.
import { addCommands } from "#show/commands.js";
import { button, byId, element, setText } from "#show/dom.js";

const NOTICE_MS = 12000;
const MS_PER_LETTER = 30;
const SHOW_WAIT_AFTER_MS = 900;
let timer = 0;
let longWaits = 0;
let progress = "";
let working = "";

function dismiss() {
  clearTimeout(timer);
  if (byId("notice").firstChild) byId("notice").replaceChildren();
}

/** A notice's time starts when the wait is over, since nobody reads a page that is still loading. */
function timeNotice() {
  clearTimeout(timer);
  const letters = byId("notice").textContent?.length;
  if (letters && !progress && !longWaits) timer = setTimeout(dismiss, NOTICE_MS + MS_PER_LETTER * letters);
}

function showWait() {
  setText(byId("waiting"), progress || working || (longWaits ? "Waiting for an answer…" : ""));
  timeNotice();
}

/** @param {number} change */
function countLongWait(change) {
  longWaits += change;
  showWait();
}

export const messages = {
  /** @param {string} text */
  trouble(text) {
    setText(byId("trouble"), text);
  },

  /** @param {string} text What is being waited for, when more can be said of it. */
  progress(text) {
    progress = text;
    showWait();
  },

  /** @param {string} text How far a lab has got with work that takes several requests. */
  working(text) {
    if (text === working) return;
    working = text;
    showWait();
  },

  /** @param {string} text */
  notice(text) {
    dismiss();
    if (!text) return;
    byId("notice").append(
      element("span", {}, text),
      button({ name: "dismiss", "aria-label": "Dismiss" }, "×"),
    );
    timeNotice();
  },

  /** @param {string} text */
  addToNotice(text) {
    messages.notice(`${byId("notice").firstChild?.textContent ?? ""} ${text}`.trim());
  },

  /**
   * @template Result
   * @param {Promise<Result>} work If it is slow, the page says that it is waiting.
   */
  async waitFor(work) {
    let isLong = false;
    const patience = setTimeout(() => {
      isLong = true;
      countLongWait(1);
    }, SHOW_WAIT_AFTER_MS);
    try {
      return await work;
    } finally {
      clearTimeout(patience);
      if (isLong) countLongWait(-1);
    }
  },
};

export function startMessages() {
  addCommands({ dismiss });
}
