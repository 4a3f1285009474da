// Seeded data from a factor model, for the benchmarks.
import { itemNames, normalFrom, seeded } from "../tests/support/data.mjs";

const FACTOR_CORRELATION = 0.25;
const ROWS_AT_ONCE = 1000;

/** Drawing from a table is several times quicker than Box and Muller's transform, which matters at 10⁸ cells. */
function normals(uniform) {
  const table = Float64Array.from({ length: 2 ** 16 }, () => normalFrom(uniform));
  return () => table[(uniform() * table.length) | 0];
}

/**
 * A CSV with the items Q1, Q2, …. Item j loads mainly on factor j mod `factors` and a little on the next. The items
 * differ in loading and in skew, and the factors correlate.
 * @param {object} shape
 * @param {number} shape.rows
 * @param {number} shape.variables
 * @param {number} shape.factors
 * @param {number | "continuous"} [shape.points] The number of answer categories: 2 is binary.
 * @param {number} [shape.missing] The share of cells that are empty, completely at random.
 * @param {number} [shape.groups] Adds the text column `group`, with this many values.
 * @param {number} [shape.seed]
 * @returns {Buffer}
 */
export function generate({ rows, variables, factors, points = 7, missing = 0, groups = 0, seed = 1 }) {
  const uniform = seeded(seed);
  const normal = normals(uniform);
  const items = Array.from({ length: variables }, (_, item) => {
    const [main, cross] = [0.45 + 0.3 * uniform(), 0.15 * uniform()];
    return { own: item % factors, next: (item + 1) % factors, main, cross, unique: Math.sqrt(1 - (main + cross) ** 2), mean: uniform() - 0.5 };
  });
  const answer = points === "continuous" ? (z) => Math.round(5000 + 1000 * z) / 100 : (z) => Math.min(points, Math.max(1, Math.ceil(points * (0.5 + z / 4.5))));
  const line = (row) => {
    const general = Math.sqrt(FACTOR_CORRELATION) * normal();
    const traits = Array.from({ length: factors }, () => general + Math.sqrt(1 - FACTOR_CORRELATION) * normal());
    const cells = items.map(({ own, next, main, cross, unique, mean }) =>
      missing && uniform() < missing ? "" : answer(mean + main * traits[own] + cross * traits[next] + unique * normal()),
    );
    return `${cells.join(",")}${groups ? `,site ${String.fromCharCode(65 + (row % groups))}` : ""}\n`;
  };
  const blocks = [Buffer.from(`${itemNames(variables).join(",")}${groups ? ",group" : ""}\n`)];
  for (let first = 0; first < rows; first += ROWS_AT_ONCE) {
    blocks.push(Buffer.from(Array.from({ length: Math.min(ROWS_AT_ONCE, rows - first) }, (_, row) => line(first + row)).join("")));
  }
  return Buffer.concat(blocks);
}

/** The names of the items that load mainly on each factor. */
export function scales({ variables, factors }) {
  const names = itemNames(variables);
  return Array.from({ length: factors }, (_, factor) => names.filter((_, item) => item % factors === factor));
}
