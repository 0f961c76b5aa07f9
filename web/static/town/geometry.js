// @ts-check
// Which traced places lie next to each other.

/** @typedef {[number, number]} Point */
/** @typedef {{name: string, at: Point, region: string, borders: string[], fog: boolean, site: string}} Place */
/** @typedef {[Place, Place]} Pair */

/** From a third place that sees two others this far apart, it lies between them. */
const BETWEEN = Math.cos((100 * Math.PI) / 180);

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Pair} pair @returns {Point} */
export const middle = ([a, b]) => [(a.at[0] + b.at[0]) / 2, (a.at[1] + b.at[1]) / 2];

/** The cosine of the angle at `c`. @param {Point} a @param {Point} b @param {Point} c */
const cosine = (a, b, c) => ((a[0] - c[0]) * (b[0] - c[0]) + (a[1] - c[1]) * (b[1] - c[1])) / (distance(a, c) * distance(b, c));

/** Whether the ends of `other` lie on opposite sides of this pair's line. @param {Pair} pair @param {Pair} other */
function parts([{ at: a }, { at: b }], other) {
  const [one, two] = other.map(({ at }) => (b[0] - a[0]) * (at[1] - a[1]) - (b[1] - a[1]) * (at[0] - a[0]));
  return one * two < 0;
}

/**
 * The likely borders: the shortest lines that have no third place between their ends, and cross no other.
 * @param {Place[]} places
 */
export function likelyBorders(places) {
  const pairs = places.flatMap((a, i) => places.slice(i + 1).map((b) => /** @type {Pair} */ ([a, b])));
  const clear = pairs.filter(([a, b]) => !places.some((c) => cosine(a.at, b.at, c.at) < BETWEEN));
  clear.sort((one, other) => distance(one[0].at, one[1].at) - distance(other[0].at, other[1].at));
  /** @type {Pair[]} */
  const found = [];
  for (const pair of clear) {
    if (!found.some((other) => parts(pair, other) && parts(other, pair))) found.push(pair);
  }
  return found;
}

/** The usual distance from a place to its nearest neighbour. @param {{at: Point}[]} places */
export function spacing(places) {
  const gaps = places.map((a) => Math.min(...places.filter((b) => b !== a).map((b) => distance(a.at, b.at))));
  return gaps.sort((a, b) => a - b)[gaps.length >> 1];
}

/**
 * The one of `things` nearest to `point`, if any is within `reach`.
 * @template {{at: Point}} T @param {T[]} things @param {Point} point @param {number} reach
 */
export function nearest(things, point, reach) {
  const near = things.filter(({ at }) => distance(at, point) <= reach);
  return near.sort((a, b) => distance(a.at, point) - distance(b.at, point)).at(0);
}
