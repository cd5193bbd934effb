// Damage rounds halves up on the decimals as written. In binary, 50 × 1.15 is 57.49999999999999, which
// would round down, so products that are close to a half are settled in whole numbers.

/** `round(whole × factor)`, for values of 0 or more. */
export function roundedProduct(whole: number, factor: number): number {
  const product = whole * factor;
  if (!nearHalf(product)) return Math.round(product);
  const [numerator, denominator] = asFraction(factor);
  return roundedQuotient(BigInt(whole) * numerator, denominator);
}

/** `round(whole × (1 − share))`, never below 0. */
export function roundedRemainder(whole: number, share: number): number {
  if (share >= 1) return 0;
  const product = whole * (1 - share);
  if (!nearHalf(product)) return Math.round(product);
  const [numerator, denominator] = asFraction(share);
  return roundedQuotient(BigInt(whole) * (denominator - numerator), denominator);
}

function nearHalf(value: number): boolean {
  return Math.abs(value - Math.floor(value) - 0.5) < 1e-6;
}

function asFraction(value: number): [numerator: bigint, denominator: bigint] {
  const [mantissa = "", exponent = "0"] = String(value).split("e");
  const [units = "", decimals = ""] = mantissa.split(".");
  return [BigInt(units + decimals), BigInt(`1${"0".repeat(decimals.length - Number(exponent))}`)];
}

function roundedQuotient(numerator: bigint, denominator: bigint): number {
  return Number((2n * numerator + denominator) / (2n * denominator));
}

/** For a sum or a product of factors, so that halves still round on the decimals as written. */
export function toSixPlaces(value: number): number {
  return Math.round(value * 1e6) / 1e6;
}
