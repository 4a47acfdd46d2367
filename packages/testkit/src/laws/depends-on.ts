import assert from "node:assert/strict";
import fc from "fast-check";
import { urn, wireProperties } from "../wire/arbitraries.ts";
import type { WireProperties } from "../wire/document.ts";
import { normalizeWire, urnsIn } from "../wire/meaning.ts";
import { type Awaitable, checkLaw, type LawOptions } from "./law.ts";
import { type Arguments, assertWaitsFor } from "./lossless.ts";

/** A dependency map, as a `Map` or as `Object.entries` of one. */
export type DependencyEntries = Iterable<readonly [string, readonly string[]]>;

/** One generated case for the laws about `dependsOn`. */
export interface DependsOnCase {
  readonly properties: WireProperties;
  /** The resource's `dependsOn` option. No property mentions these URNs. */
  readonly dependsOn: readonly string[];
}

function dependsOnCases({
  properties = wireProperties(),
}: LawOptions): fc.Arbitrary<DependsOnCase> {
  const other = urn().map((text) => `${text}-explicit`);
  return fc.record({
    properties,
    dependsOn: fc.uniqueArray(other, { minLength: 1, maxLength: 2 }),
  });
}

/** A sender's map has an entry for every property, empty or not, with the URNs inside it. */
export function assertEveryPropertyHasEntry(
  send: (properties: WireProperties) => Awaitable<DependencyEntries>,
  options: LawOptions = {},
): Promise<void> {
  return checkLaw(
    options.properties ?? wireProperties(),
    async (properties) => {
      const sent = new Map(await send(properties));
      for (const [key, value] of Object.entries(properties)) {
        const entry = sent.get(key);
        assert.ok(entry, `The property ${JSON.stringify(key)} has no entry.`);
        assertWaitsFor(urnsIn(value), { properties: {}, dependencies: entry });
      }
    },
    options,
  );
}

/** Given a remote component's request with an empty map, a receiver puts `dependsOn` on no property. */
export function assertRemoteIsNotBackFilled(
  resolve: (request: DependsOnCase) => Awaitable<DependencyEntries>,
  options: LawOptions = {},
): Promise<void> {
  return checkLaw(
    dependsOnCases(options),
    async (request) => {
      for (const [key, urns] of await resolve(request)) {
        const filled = urns.some((urn) => request.dependsOn.includes(urn));
        assert.ok(
          !filled,
          `The property ${JSON.stringify(key)} was given the resource's dependsOn.`,
        );
      }
    },
    options,
  );
}

/** Adding `dependsOn` changes no argument's value or shape, and loses no ordering. */
export function assertDependsOnOnlyOrders(
  construct: (request: DependsOnCase) => Awaitable<Arguments>,
  options: LawOptions = {},
): Promise<void> {
  return checkLaw(
    dependsOnCases(options),
    async ({ properties, dependsOn }) => {
      const without = await construct({ properties, dependsOn: [] });
      const made = await construct({ properties, dependsOn });
      assert.deepEqual(normalizeWire(made.properties), normalizeWire(without.properties));
      assertWaitsFor([...dependsOn, ...urnsIn(properties)], made);
    },
    options,
  );
}
