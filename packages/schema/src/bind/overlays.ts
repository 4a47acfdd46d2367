import type { Path } from "@corbel/diagnostics";
import { catalogue } from "../catalogue.ts";
import type { BuiltInType, Overlay, OverlayType, PrimitiveType } from "../model.ts";
import type { ObjectTypeSpec, TypeSpec } from "../spec.ts";
import { describeUse, type Mutable, own, remember } from "../support.ts";
import { declareResource } from "./definitions.ts";
import { ANY, PRIMITIVES, refuseTypeName } from "./primitives.ts";
import type { Scope } from "./scope.ts";
import { memberOf, tokenFault } from "./tokens.ts";

/** A dangling token gets exactly what an empty declaration would. */
export function createOverlay(scope: Scope, token: string, spec: ObjectTypeSpec = {}): Overlay {
  const listed = spec.overlaySupportedLanguages;
  const supported: readonly string[] = listed?.length ? listed : ["nodejs"];
  const bindings: Mutable<Overlay["bindings"]> = {};
  for (const language of ["nodejs", "python", "go"] as const) {
    const binding = spec.language?.[language]?.overlay;
    if (binding || supported.includes(language)) bindings[language] = binding ?? {};
  }
  return {
    kind: "hand-written",
    ...memberOf(scope, token, ["types", token]),
    bindings,
    fallbacks: [],
    resource: declareResource(scope, token),
  };
}

/** One use of a token that is dangling, or that is declared as an overlay without a body. */
export function useOverlay(scope: Scope, token: string, use: TypeSpec, path: Path): OverlayType {
  const overlay = remember(scope.types, token, () => createOverlay(scope, token)) as Overlay;
  const fallback = PRIMITIVES.get(use.type) ?? ANY;
  if (!own(scope.spec.types, token)) {
    const at = [...path, "$ref"];
    const uses = remember(scope.dangling, overlay, () => []);
    const cause = uses.push(at) === 1 ? tokenFault(token) : undefined;
    if (cause) scope.report(catalogue("invalid-token", at, { token, cause }));
    if (use.type !== undefined && fallback === ANY) refuseTypeName(scope, use.type, path);
  }
  const fallbacks = overlay.fallbacks as (PrimitiveType | BuiltInType)[];
  if (!fallbacks.includes(fallback)) {
    fallbacks.push(fallback);
    fallbacks.sort((a, b) => (a.kind < b.kind ? -1 : 1));
  }
  return { kind: "overlay", overlay, fallback };
}

export function reportDangling(scope: Scope): void {
  for (const [{ token, resource }, paths] of scope.dangling) {
    const hint = resource
      ? 'It really names a resource: "#/resources/" would send a reference to it, not a value.'
      : scope.suggest(token, scope.spec.types);
    const uses = [...new Set(paths.map(describeUse))];
    const details = { token, count: paths.length, uses, hint };
    scope.report(catalogue("dangling-reference", paths[0] as Path, details));
  }
}
