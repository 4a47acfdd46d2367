import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import type { Fields } from "@corbel/input-types";
import type { PackageSpec } from "@corbel/schema";
import { catalogue } from "../catalogue.ts";
import type { Provider } from "../host/contract.ts";
import { autoNameOf, type ProviderModel } from "./model.ts";
import { createProvider } from "./serving/provider.ts";

const INTERNALS = Symbol.for("corbel.provider.definition");

/** A whole provider. `corbel build` takes a module with one as its default export. */
export interface ProviderDefinition<Config extends Fields = Fields> {
  readonly name: string;
  readonly version: string;
  schema(): PackageSpec;
  /** What is probably a mistake, yet does not stop the provider from working. */
  warnings?(): readonly Diagnostic[];
  /** Only for the compiler. */
  readonly "~config"?: Config;
}

/** A definition brings its own implementation, since it may come from another copy of this package. */
interface Internals {
  readonly model: ProviderModel;
  implement(): Provider;
}

export function createDefinition<Config extends Fields>(
  model: ProviderModel,
  schema: () => PackageSpec,
): ProviderDefinition<Config> {
  checkMembers(model.members);
  const internals: Internals = { model, implement: () => createProvider(model, schema) };
  const { name, version, members, deferred, defined = [] } = model;
  const warnings = (): Diagnostic[] =>
    [...defined]
      .filter((token) => !deferred?.has(token) && !members.some((member) => member.token === token))
      .map((token) => catalogue("not-served", [], { token }));
  const definition = { name, version, schema, warnings, [INTERNALS]: internals };
  return definition;
}

/** Whether a value is a provider's definition, even one from another copy of this package. */
export function isProviderDefinition(value: unknown): value is ProviderDefinition {
  return typeof value === "object" && value !== null && INTERNALS in value;
}

export function internalsOf(definition: ProviderDefinition): Internals {
  if (!isProviderDefinition(definition)) throw new TypeError("Expected a provider definition.");
  return (definition as unknown as { [INTERNALS]: Internals })[INTERNALS];
}

/** `corbel build` does not check types, so it would ship a member that lacks its handler. */
const REQUIRED = { resource: "create", component: "construct", function: "invoke", method: "call" };

/** @throws DiagnosticError for a member that cannot be served. */
export function checkMembers(members: ProviderModel["members"]): void {
  const tokens = new Set(members.map(({ token }) => token));
  const seen = new Set<string>();
  const diagnostics = members.flatMap((member) => {
    const { token } = member;
    if (seen.has(token)) return [catalogue("duplicate-member", [], { token })];
    seen.add(token);
    const handler = REQUIRED[member.kind];
    if (typeof Reflect.get(member.handlers, handler) !== "function")
      return [catalogue("incomplete-member", [], { token, handler })];
    if (member.kind !== "resource") return [];
    if (member.handlers.list && !member.handlers.read)
      return [catalogue("list-without-read", [], { token })];
    const input = autoNameOf(member.handlers)?.input;
    return input === undefined || member.inputs[input]?.shape.kind === "string"
      ? []
      : [catalogue("invalid-auto-name", [], { token, input })];
  });
  for (const member of members) {
    if (member.kind !== "method" || member.owner.kind !== "component") continue;
    const { token } = member.owner;
    if (!tokens.has(token)) diagnostics.push(catalogue("not-listed", [], { token }));
  }
  if (diagnostics.length > 0) throw new DiagnosticError(diagnostics);
}

/**
 * Makes this process the provider's plugin. Given a function, it prints its port first, so that
 * the definition's imports neither delay that line nor print before it.
 */
export async function serve(
  definition: ProviderDefinition | (() => Promise<ProviderDefinition>),
): Promise<void> {
  const { runPlugin } = await import("../host/plugin.ts");
  return runPlugin(async () =>
    internalsOf(typeof definition === "function" ? await definition() : definition).implement(),
  );
}
