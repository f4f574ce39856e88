/** Seeded choices, by Park and Miller's generator. */
export function picker(seed) {
  return (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
}
