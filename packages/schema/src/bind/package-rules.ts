import { catalogue } from "../catalogue.ts";
import type { EnumType, ObjectType, PackageFunction, Property, Resource } from "../model.ts";
import { own, quote } from "../support.ts";
import type { Scope } from "./scope.ts";

// Rules that no single member can break alone.

export function checkHeader(scope: Scope): void {
  const { spec, info } = scope;
  if (spec.name === "pulumi" || spec.name === "input") {
    scope.report(catalogue("reserved-name", ["name"], { name: spec.name, of: "a package" }));
  }
  if (spec.meta?.supportPack && info.version === undefined) {
    const hint = 'A package with "supportPack" needs one.';
    scope.report(catalogue("missing-key", ["version"], { key: "version", hint }));
  }
  for (const key of ["parameterization", "provider"] as const) {
    if (spec.extensionParameterization && spec[key]) {
      scope.report(catalogue("parameterization-conflict", [key], { key }));
    }
  }
  if (own(spec.resources, scope.providerToken)) {
    const path = ["resources", scope.providerToken];
    scope.report(catalogue("reserved-name", path, { name: scope.providerToken, of: "a resource" }));
  }
}

/** Resources and functions become files, and many file systems ignore case. */
export function checkClashes(scope: Scope, members: readonly (Resource | PackageFunction)[]): void {
  const modules = new Set<string>();
  for (const module of new Set(members.map((member) => member.module.toLowerCase()))) {
    // Pulumi applies the format twice here, so bridged providers are free of this rule.
    const steps = scope.moduleFormat(module).split("/");
    for (const index of steps.keys()) modules.add(steps.slice(0, index + 1).join("/"));
  }

  const taken = new Map<string, Resource | PackageFunction>();
  for (const member of members) {
    const { token, module, name, path } = member;
    if (name === "") continue;
    const key = `${token.slice(0, token.indexOf(":"))}:${module}:${name}`.toLowerCase();
    const first = taken.get(key);
    if (first) {
      const other = `the ${first.kind} ${quote(first.token)}`;
      scope.report(catalogue("duplicate-token", path, { token, other }));
    } else taken.set(key, member);
    const sibling = (module ? `${module}/${name}` : name).toLowerCase();
    if (modules.has(sibling)) {
      scope.report(catalogue("module-clash", path, { token, module: sibling }));
    }
  }
}

const MOST_STEPS_SHOWN = 20;

/** A depth-first search with its own stack, since a chain of references can be very long. */
export function checkRequiredCycles(scope: Scope, types: readonly (ObjectType | EnumType)[]): void {
  const DONE = -1;
  const depths = new Map<ObjectType, number>();
  const stack: { readonly type: ObjectType; next: number }[] = [];
  const enter = (type: ObjectType): void => {
    depths.set(type, stack.push({ type, next: 0 }) - 1);
  };

  for (const root of types) {
    if (root.kind === "object" && !depths.has(root)) enter(root);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const property = top.type.properties[top.next++];
      if (!property) {
        depths.set(top.type, DONE);
        stack.pop();
        continue;
      }
      const { type, required, path } = property;
      if (!required || type.kind !== "object" || type.package !== scope.info) continue;
      const depth = depths.get(type);
      if (depth === undefined) enter(type);
      else if (depth !== DONE) {
        const steps = stack
          .slice(depth, depth + MOST_STEPS_SHOWN)
          .map(({ type, next }) => `${type.token}.${(type.properties[next - 1] as Property).name}`);
        const more = stack.length - depth - steps.length;
        scope.report(catalogue("required-cycle", path, { steps, more }));
      }
    }
  }
}
