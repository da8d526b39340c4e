// What Python tells the page once, as it starts.
/** @import { PageConfig } from "#wire" */

/** @type {PageConfig} */
export let config;

/** @param {PageConfig} given */
export function setConfig(given) {
  config = given;
}
