import assert from "node:assert/strict";
import { wireProperties } from "../wire/arbitraries.ts";
import type { WireProperties, WireValue } from "../wire/document.ts";
import { isUnknown, membersOf, open, type WirePath } from "../wire/meaning.ts";
import { type Awaitable, checkLaw, type LawOptions } from "./law.ts";

/** Code that turns a document into a component's arguments. */
export interface Copier {
  copy(properties: WireProperties): Awaitable<unknown>;
  isOutput(node: unknown): boolean;
}

/** A node becomes an Output exactly when it is unknown, secret or has dependencies itself. */
export function assertOnlyAffectedLeavesAreOutputs(
  copier: Copier,
  options: LawOptions = {},
): Promise<void> {
  function compare(input: WireValue, copied: unknown, path: WirePath): void {
    const place = JSON.stringify(path);
    if (isAffected(input)) {
      assert.ok(copier.isOutput(copied), `The value at ${place} should be an Output.`);
      return;
    }
    assert.ok(!copier.isOutput(copied), `The value at ${place} should not be an Output.`);
    const { value } = open(input);
    // A null member of a typed object may be left out.
    if (typeof value !== "object" || value === null) assert.equal(copied ?? null, value);
    for (const [step, member] of membersOf(value)) {
      compare(member, memberOf(copied, step), [...path, step]);
    }
  }

  return checkLaw(
    options.properties ?? wireProperties({ byteStrings: false }),
    async (properties) => compare(properties, await copier.copy(properties), []),
    options,
  );
}

/**
 * Where `copy` has no registered type for any property, each list or object that holds an unknown,
 * a secret or a dependency becomes one Output.
 */
export function assertUnregisteredIsOneOutput(
  copier: Copier,
  options: LawOptions = {},
): Promise<void> {
  return checkLaw(
    options.properties ?? wireProperties({ byteStrings: false }),
    async (properties) => {
      const copied = await copier.copy(properties);
      for (const [key, value] of Object.entries(properties)) {
        const whole = !holdsAffected(value) || copier.isOutput(memberOf(copied, key));
        assert.ok(whole, `The property ${JSON.stringify(key)} should be one Output.`);
      }
    },
    options,
  );
}

function isAffected(node: WireValue): boolean {
  const { value, secret, dependencies } = open(node);
  return secret || dependencies.length > 0 || isUnknown(value);
}

function holdsAffected(node: WireValue): boolean {
  return (
    isAffected(node) || membersOf(open(node).value).some(([, member]) => holdsAffected(member))
  );
}

function memberOf(container: unknown, step: string | number): unknown {
  return Object.getOwnPropertyDescriptor(container ?? {}, step)?.value;
}
