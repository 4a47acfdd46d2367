import { pythonEmitter } from "@corbel/codegen-python";
import type { Package, PackageFunction, Property, Resource, Type } from "@corbel/schema";
import { type SchemaDocument, valueOfSchemaProperties, valueOfSchemaType } from "@corbel/testkit";
import fc from "fast-check";

/** One call for hostile.py to make, and what must come of it. */
export interface Use {
  kind: "resource" | "function" | "method";
  name: string;
  argsClass?: string;
  args: any;
  response: any;
  outputs?: string[];
  /** Each is a part of the truth: the SDK adds defaults, and `undefined` stands for anything. */
  expected: { sent: any; received: any };
  secrets: string[];
}

type Form = "given" | "sent" | "response" | "received";

/** Calls with generated values, for every member that the emitter says is public. */
export function usesOf(document: SchemaDocument, pkg: Package, seed: number): Use[] {
  const names = new Map<string, string[]>();
  for (const { name, path } of pythonEmitter.publicNames(pkg)) {
    names.set(JSON.stringify(path), [...(names.get(JSON.stringify(path)) ?? []), name]);
  }
  const namesOf = ({ path }: { path: unknown }) => names.get(JSON.stringify(path)) ?? [];
  const keyOf = (property: Property) => namesOf(property)[0]!.split(".").at(-1)!;
  const sample = (arbitrary: fc.Arbitrary<any>) => fc.sample(arbitrary, { seed, numRuns: 1 })[0];
  const values = (spec: any) => sample(valueOfSchemaProperties(document, spec ?? {}));

  function members(properties: readonly Property[], value: any, form: Form) {
    const isPython = form === "given" || form === "received";
    return Object.fromEntries(
      properties
        .filter(({ name }) => Object.hasOwn(value, name))
        .map((p) => [isPython ? keyOf(p) : p.name, convert(p.type, value[p.name], form)]),
    );
  }

  function convert(type: Type, value: any, form: Form): any {
    switch (type.kind) {
      case "object":
        return members(type.properties, value, form);
      case "array":
        return value.map((item: any) => convert(type.element.type, item, form));
      case "map":
        return Object.fromEntries(
          Object.entries(value)
            // The runtime drops such keys from whatever it receives.
            .filter(([key]) => form !== "received" || !key.startsWith("__"))
            .map(([key, item]) => [key, convert(type.element.type, item, form)]),
        );
      case "asset":
      case "archive":
      case "resource":
        return { given: { $opaque: type.kind }, response: "opaque" }[form as string];
      case "union":
      case "any":
      case "json":
        // Which member a dict belongs to may be ambiguous, so only scalars are followed through.
        if (typeof value !== "object") return value;
        return form === "given" || form === "response" ? withoutEnvelopes(value) : undefined;
      default:
        return value;
    }
  }

  function resourceUse(resource: Resource): Use {
    const spec =
      (resource.isProvider ? document.provider : document.resources![resource.token]) ?? {};
    const inputs = values({ properties: spec.inputProperties, required: spec.requiredInputs });
    const outputs = resource.outputs.filter(({ name }) => name !== "id" && name !== "urn");
    // The runtime fills a missing output from the input of that name, which here may be of any type.
    const echoed = outputs.map(({ name }) => name).filter((name) => Object.hasOwn(inputs, name));
    const state = values({ ...spec, required: [...(spec.required ?? []), ...echoed] });
    const given = members(resource.inputs, inputs, "given");
    const [name, argsClass] = namesOf(resource);
    const sent = resource.inputs.filter(
      ({ type }) => !resource.isProvider || type.kind === "string",
    );
    return {
      kind: "resource",
      name: name!,
      argsClass,
      args: resource.isProvider ? withoutOpaque(given) : given,
      response: members(outputs, state, "response"),
      outputs: outputs.map(keyOf),
      expected: {
        sent: members(sent, inputs, "sent"),
        received: members(outputs, state, "received"),
      },
      secrets: resource.inputs
        .filter((p) => p.secret && Object.hasOwn(inputs, p.name))
        .map((p) => p.name),
    };
  }

  function functionUses(fn: PackageFunction, kind: Use["kind"]): Use[] {
    const spec: any = document.functions![fn.token];
    const parameters = fn.inputs?.properties.filter(({ name }) => name !== "__self__") ?? [];
    const inputs = values(spec.inputs);
    const properties =
      fn.returnType?.kind === "object" ? fn.returnType.properties : fn.outputs?.properties;
    const result = fn.returnType
      ? sample(valueOfSchemaType(document, spec.outputs))
      : values(spec.outputs);
    const resultIn = (form: Form) =>
      properties
        ? members(properties, result, form)
        : fn.returnType && convert(fn.returnType, result, form);
    const forms = namesOf(fn).filter((name) => !/[A-Z][^.]*$/.test(name));
    return forms.map((name) => ({
      kind,
      name,
      args: members(parameters, inputs, "given"),
      response: properties ? resultIn("response") : { res: resultIn("response") },
      expected: { sent: members(parameters, inputs, "sent"), received: resultIn("received") },
      secrets: [],
    }));
  }

  const resources = [pkg.provider, ...pkg.resources];
  return [
    ...resources.map(resourceUse),
    ...pkg.functions.flatMap((fn) => functionUses(fn, "function")),
    ...resources.flatMap(({ methods }) =>
      methods.flatMap((m) => functionUses(m.function, "method")),
    ),
  ];
}

const SIGNATURE = "4dabf18193072939515e22adb298388d";

function withoutEnvelopes(value: any): any {
  return JSON.parse(JSON.stringify(value), (_, item) => (item?.[SIGNATURE] ? "opaque" : item));
}

/** A provider's inputs travel as JSON, which has no assets or resources. */
function withoutOpaque(value: any): any {
  return JSON.parse(JSON.stringify(value), (_, item) => item?.$opaque ?? item);
}

/** Opens secrets, and keeps of `actual` only what `expected` speaks of. */
export function partOf(actual: any, expected: any): any {
  if (expected === undefined) return undefined;
  if (actual?.[SIGNATURE] && "value" in actual) return partOf(actual.value, expected);
  if (typeof expected !== "object" || typeof actual !== "object" || actual === null) return actual;
  if (Array.isArray(actual)) return actual.map((item, index) => partOf(item, expected[index]));
  const own = (key: string) => (Object.hasOwn(actual, key) ? actual[key] : undefined);
  return Object.fromEntries(
    Object.entries(expected).map(([key, item]) => [key, partOf(own(key), item)]),
  );
}
