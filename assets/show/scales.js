// Turns a 2-D figure's coordinates into pixels and back, as Plotly would.
/** @import { Layout, Pair } from "#wire" */

/**
 * @typedef {{ left: number, top: number, width: number, height: number }} Box
 *
 * @typedef {object} Scales
 * @property {Box} box The area inside the margins.
 * @property {string} key Equal for equal scales.
 * @property {(x: number) => number} x
 * @property {(y: number) => number} y
 * @property {(pixel: Pair) => Pair} toData
 * @property {Pair} perPixel
 */

/**
 * @param {Layout} layout
 * @param {number} width
 * @param {number} height
 * @returns {Scales}
 */
export function scalesOf({ margin, xaxis, yaxis }, width, height) {
  const box = {
    left: margin.l,
    top: margin.t,
    width: width - margin.l - margin.r,
    height: height - margin.t - margin.b,
  };
  const across = box.width / (xaxis.range[1] - xaxis.range[0]);
  const up = box.height / (yaxis.range[1] - yaxis.range[0]);
  const middleX = (xaxis.range[0] + xaxis.range[1]) / 2;
  const middleY = (yaxis.range[0] + yaxis.range[1]) / 2;
  const middleLeft = box.left + box.width / 2;
  const middleTop = box.top + box.height / 2;
  return {
    box,
    key: [width, height, box.left, box.top, xaxis.range, yaxis.range].join(),
    x: (x) => middleLeft + (x - middleX) * across,
    y: (y) => middleTop - (y - middleY) * up,
    toData: ([left, top]) => [middleX + (left - middleLeft) / across, middleY - (top - middleTop) / up],
    perPixel: [1 / across, 1 / up],
  };
}
