// A lesson's marked route. Steps that are `aside` are side trips, which Next and Back pass by.
/** @import { Step } from "#wire" */

/**
 * Within a side trip, Next goes through its steps, and then rejoins the route.
 * @param {readonly Step[]} steps
 * @param {number} index
 * @returns {number} Below 0 at the end.
 */
export function stepAfter(steps, index) {
  return steps.findIndex((step, i) => i > index && (steps[index].aside || !step.aside));
}

/**
 * @param {readonly Step[]} steps
 * @param {number} index
 * @returns {number} Below 0 at the start.
 */
export function stepBefore(steps, index) {
  return steps.findLastIndex((step, i) => i < index && (steps[index].aside || !step.aside));
}

/**
 * The steps of the side trip that leaves the route after this step, if one does.
 * @param {readonly Step[]} steps
 * @param {number} index
 */
export function sideTripAfter(steps, index) {
  if (steps[index].aside) return [];
  const rejoins = stepAfter(steps, index);
  return steps.slice(index + 1, rejoins < 0 ? undefined : rejoins);
}

/** @param {readonly Step[]} steps */
export function minutesOf(steps) {
  return Math.round(10 * steps.reduce((sum, step) => sum + (step.minutes ?? 0), 0)) / 10;
}

/** @param {readonly Step[]} steps */
export function minutesOnRoute(steps) {
  return minutesOf(steps.filter((step) => !step.aside));
}
