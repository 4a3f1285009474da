// Seeded test data.

/** Uniform numbers from Park and Miller's generator. */
export function seeded(seed) {
  let state = seed * 7919;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** A standard normal number, by Box and Muller's transform. */
export const normalFrom = (uniform) => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());

export const itemNames = (count) => Array.from({ length: count }, (_, item) => `Q${item + 1}`);

/** A CSV of five-point answers, with `factors` clear factors whose items alternate. */
export function ratings({ rows, items, factors = 3, loading = 0.7, seed = 1 }) {
  const uniform = seeded(seed);
  const normal = () => normalFrom(uniform);
  const answer = (trait) => Math.min(5, Math.max(1, Math.round(3 + loading * trait + Math.sqrt(1 - loading ** 2) * normal())));
  const row = () => {
    const traits = Array.from({ length: factors }, normal);
    return Array.from({ length: items }, (_, item) => answer(traits[item % factors])).join(",");
  };
  return [itemNames(items).join(","), ...Array.from({ length: rows }, row)].join("\n");
}

/** A CSV with one more column, whose value in each row comes from that row's cells. */
export function withColumn(csv, name, value) {
  return csv.split("\n").map((line, row) => `${line},${row ? value(line.split(",")) : name}`).join("\n");
}
