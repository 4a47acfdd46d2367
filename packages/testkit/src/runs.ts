import fc from "fast-check";

const QUICK_RUNS = 100;

/**
 * How many cases a property should try. `CORBEL_PROPERTY_RUNS` replaces the usual 100, and a costly
 * property that asks for fewer (`numRuns: propertyRuns(10)`) grows in proportion.
 */
export function propertyRuns(quick = QUICK_RUNS): number {
  const setting = process.env.CORBEL_PROPERTY_RUNS || String(QUICK_RUNS);
  if (!/^[1-9]\d*$/.test(setting)) {
    throw new Error(`CORBEL_PROPERTY_RUNS must be a whole number above 0, not "${setting}".`);
  }
  return Math.ceil((quick * Number(setting)) / QUICK_RUNS);
}

/** Makes every fast-check run repeatable, and as long as `propertyRuns` says. For a setup file. */
export function configureProperties({ seed = 1 }: { readonly seed?: number } = {}): void {
  fc.configureGlobal({ ...fc.readConfigureGlobal(), seed, numRuns: propertyRuns() });
}
