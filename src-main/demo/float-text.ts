/** Powers of ten that a double holds exactly. */
const POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
const FLOAT_DIGITS = { fewest: 6, most: 9 };

/** The fewest digits that give back a 32-bit float: 0.1, and not 0.10000000149011612. */
export function shortest(value: number): string {
  if (Number.isInteger(value)) return Object.is(value, -0) ? '-0' : String(value);
  const leading = Math.floor(Math.log10(Math.abs(value))) + 1;
  for (let digits = FLOAT_DIGITS.fewest; digits <= FLOAT_DIGITS.most; digits++) {
    const scale = POWERS[digits - leading];
    const near = scale ? Math.round(value * scale) / scale : Number(value.toPrecision(digits));
    if (Math.fround(near) === value) return String(near);
  }
  return String(value);
}
