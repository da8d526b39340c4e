// Plays a run that is already in the browser. It goes by the clock, so a slow machine skips frames.
import { addCommands, addKeys } from "#show/commands.js";
import { button, byId, element, hasChanged, setRange, setText } from "#show/dom.js";
import { emit, on } from "#show/events.js";
import { look } from "#show/look.js";
import { clamp, known } from "#show/values.js";
import { viewer } from "#show/viewer.js";

/**
 * @typedef {object} Motion
 * @property {number} time In frames.
 * @property {number} to
 * @property {boolean} playing Or else taking one step.
 * @property {number} clock When `time` was last moved on.
 */

const SPEEDS = [1, 2, 4, 0.25, 0.5];
const GLIDE_SHARE = 0.55;
const STEP_SECONDS = 0.3;

let speed = 1;
/** @type {Motion | null} */
let motion = null;

const buttons = {
  first: skipButton("first", "First frame"),
  back: skipButton("back", "Step back"),
  play: button({ id: "play", name: "play", class: "btn btn-accent" }, "Play"),
  forward: skipButton("forward", "Step forward"),
  speed: button({ name: "speed", "aria-label": "Speed 1×" }, "1×"),
};
const scrub = element("input", { id: "scrub", type: "range", min: 0, "aria-label": "Frame" });
const caption = element("span", { id: "caption" });

/**
 * @param {string} name
 * @param {string} title
 */
function skipButton(name, title) {
  return button({ name, title, "aria-label": title, class: `btn btn-plain skip ${name}` });
}

function lastStep() {
  return known(viewer.view).length - 1;
}

/** @param {Motion | null} next */
function setMotion(next) {
  motion = next;
  viewer.gliding = next !== null;
}

/**
 * Between whole numbers: glide early in the step and then hold, unless the run is continuous.
 * @param {Motion} motion
 */
function positionOf({ time, playing }) {
  if (look.calm.matches) return Math.ceil(time);
  if (viewer.view?.continuous) return time;
  const share = Math.min((time % 1) / (playing ? GLIDE_SHARE : 1), 1);
  const eased = share * share * (3 - 2 * share);
  return Math.floor(time) + eased;
}

/**
 * @param {number} from
 * @param {number} to
 * @param {{ playing: boolean }} manner
 */
function move(from, to, { playing }) {
  const mine = { time: from, to, playing, clock: performance.now() };
  /** @param {number} now */
  const tick = (now) => {
    if (motion !== mine) return;
    const seconds = playing ? known(viewer.view).seconds / speed : STEP_SECONDS;
    const stride = Math.max(now - mine.clock, 0) / 1000 / seconds;
    mine.time += clamp(to - mine.time, -stride, stride);
    mine.clock = now;
    if (mine.time === to) return stopAt(to);
    viewer.position = positionOf(mine);
    viewer.redraw({ now: true });
    requestAnimationFrame(tick);
  };
  setMotion(mine);
  viewer.stepped = true;
  viewer.position = from;
  viewer.redraw({ now: true });
  requestAnimationFrame(tick);
}

/** @param {number} step */
function stopAt(step) {
  setMotion(null);
  viewer.stepped = true;
  viewer.position = step;
  emit("step", step === lastStep() ? -1 : step);
  viewer.redraw();
}

async function canMove() {
  return viewer.view !== null && (await viewer.loadRun()) && lastStep() > 0;
}

/** @param {number} step */
async function seek(step) {
  if (await canMove()) stopAt(clamp(step, 0, lastStep()));
}

function togglePlaying() {
  return motion?.playing ? player.pause() : player.play();
}

function changeSpeed() {
  speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
  buttons.speed.textContent = `${speed}×`;
  buttons.speed.setAttribute("aria-label", `Speed ${speed}×`);
}

function showState() {
  const shows = [lastStep(), viewer.step, scrub.value, motion?.playing, viewer.frame.caption];
  if (!hasChanged(scrub, shows.join())) return;
  const isStill = lastStep() === 0;
  byId("player").classList.toggle("still", isStill);
  for (const control of [...Object.values(buttons), scrub]) {
    if (control.disabled !== isStill) control.disabled = isStill;
  }
  setText(buttons.play, motion?.playing ? "Pause" : "Play");
  buttons.play.classList.toggle("playing", Boolean(motion?.playing));
  setText(caption, viewer.frame.caption);
  scrub.max = String(lastStep());
  setRange(scrub, viewer.step);
}

export const player = {
  get moving() {
    return motion !== null;
  },

  async play() {
    if (!(await canMove())) return;
    move(viewer.step === lastStep() ? 0 : viewer.step, lastStep(), { playing: true });
  },

  pause() {
    if (motion) stopAt(motion.playing ? viewer.step : motion.to);
  },

  /** @param {number} change */
  async stepBy(change) {
    if (!(await canMove())) return;
    const from = motion && !motion.playing ? motion.to : viewer.step;
    const to = clamp(from + change, 0, lastStep());
    if (look.calm.matches) stopAt(to);
    else move(from, to, { playing: false });
  },
};

/** Page Up and Page Down are left to the caller, since a lesson or slides may need them. */
export function startPlayer() {
  const first = () => seek(0);
  const last = () => seek(Infinity);
  const back = () => player.stepBy(-1);
  const forward = () => player.stepBy(1);
  addCommands({ play: togglePlaying, first, last, back, forward, speed: changeSpeed });
  addKeys({ " ": togglePlaying, home: first, end: last, arrowleft: back, arrowright: forward });
  scrub.addEventListener("input", () => seek(Number(scrub.value)));
  const steps = [buttons.first, buttons.back, buttons.play, buttons.forward];
  byId("player").classList.add("still");
  byId("player").append(...steps, scrub, caption, buttons.speed);
  on("view", () => setMotion(null));
  on("drawn", showState);
}
