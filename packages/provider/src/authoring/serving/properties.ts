import { type Diagnostic, describeDiagnostic } from "@corbel/diagnostics";
import { type Fields, type Registry, validate } from "@corbel/input-types";
import {
  getAt,
  isInternalKey,
  isMarked,
  type Properties,
  removeMarks,
  restoreMarks,
  type Value,
} from "@corbel/values";
import type { Failure } from "../../host/contract.ts";
import type { Callable } from "../model.ts";

export function filterKeys(
  properties: Properties,
  keep: (key: string, value: Value) => boolean,
): Properties {
  return Object.fromEntries(Object.entries(properties).filter(([key, value]) => keep(key, value)));
}

export function declaredIn(fields: Fields, properties: Properties): Properties {
  return filterKeys(properties, (key) => Object.hasOwn(fields, key));
}

/** Without the bookkeeping of the engine and of other providers, such as `__defaults`. */
export function withoutInternal(fields: Fields, properties: Properties): Properties {
  return filterKeys(properties, (key) => Object.hasOwn(fields, key) || !isInternalKey(key));
}

export function failuresOf(diagnostics: readonly Diagnostic[]): Failure[] {
  return diagnostics.map(({ path, message, hint }) => ({
    path,
    reason: hint ? `${message} ${hint}` : message,
  }));
}

/** A handler gave something that its own types forbid. That is the provider's bug, not the user's. */
export function invalidResult(token: string, diagnostics: readonly Diagnostic[]): string {
  return `The provider gave an invalid result for ${token}:\n${diagnostics.map(describeDiagnostic).join("\n")}`;
}

/** What a function, method or component returned, checked and with its secrets marked. */
export function checkResult(member: Callable, returned: unknown, registry: Registry): Properties {
  const given = (member.single ? { res: returned } : (returned ?? {})) as Properties;
  const { value, diagnostics } = validate(member.outputs, given, {
    registry,
    env: {},
    source: "service",
  });
  // The outputs of a child that the engine skipped, as it does under --target, hold nothing.
  const invalid = diagnostics.filter(({ path }) => {
    const node = getAt(given, path);
    return !(isMarked(node) && node.value === null && node.dependencies.length > 0);
  });
  if (invalid.length > 0) throw new Error(invalidResult(member.token, invalid));
  return member.single === "bare" ? (value.res as Properties) : value;
}

/** Marks in `target` whatever is secret at the same path in `source`. */
export function withSecretsOf(source: Properties | undefined, target: Properties): Properties {
  return restoreMarks(target, removeMarks(source ?? {}).marks);
}
