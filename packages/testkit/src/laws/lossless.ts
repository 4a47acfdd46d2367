import assert from "node:assert/strict";
import { wireProperties } from "../wire/arbitraries.ts";
import type { WireProperties } from "../wire/document.ts";
import { normalizeWire, urnsIn, type WirePath, wireLeaves } from "../wire/meaning.ts";
import { type Awaitable, checkLaw, type LawOptions } from "./law.ts";

/** Takes a document through the code under test, and gives the result as a document. */
export type Conversion = (properties: WireProperties) => Awaitable<WireProperties>;

/** What the code under test made of some inputs. */
export interface Arguments {
  /** The arguments, serialized again. */
  readonly properties: WireProperties;
  /** The URNs that will be waited for, beside those inside `properties`. */
  readonly dependencies: Iterable<string>;
}

/** There and back is the identity, up to `normalizeWire`. */
export function assertRoundTrips(convert: Conversion, options: LawOptions = {}): Promise<void> {
  return checkLaw(
    options.properties ?? wireProperties(),
    async (properties) => {
      const expected = normalizeWire(properties);
      assert.deepEqual(normalizeWire(await convert(properties)), expected);
    },
    options,
  );
}

/** Whatever stands where a secret stood is secret. A secret may spread outwards, or be left out. */
export function assertKeepsSecrets(convert: Conversion, options: LawOptions = {}): Promise<void> {
  return checkLaw(
    options.properties ?? wireProperties(),
    async (properties) => {
      const secrets = wireLeaves(properties).filter(({ secret }) => secret);
      for (const { path, secret } of wireLeaves(await convert(properties))) {
        const exposed =
          !secret && path.length > 0 && secrets.some((was) => overlap(was.path, path));
        assert.ok(!exposed, `The secret at ${JSON.stringify(path)} is no longer one.`);
      }
    },
    options,
  );
}

/** Every URN in the inputs' output values is still in the arguments, or is handed back. */
export function assertKeepsDependencies(
  copy: (properties: WireProperties) => Awaitable<Arguments>,
  options: LawOptions = {},
): Promise<void> {
  return checkLaw(
    options.properties ?? wireProperties(),
    async (properties) => assertWaitsFor(urnsIn(properties), await copy(properties)),
    options,
  );
}

export function assertWaitsFor(urns: readonly string[], made: Arguments): void {
  const kept = new Set([...urnsIn(made.properties), ...made.dependencies]);
  for (const urn of urns) assert.ok(kept.has(urn), `The dependency on ${urn} is lost.`);
}

function overlap(a: WirePath, b: WirePath): boolean {
  return a.every((step, index) => index >= b.length || step === b[index]);
}
