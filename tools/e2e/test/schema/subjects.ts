import { DiagnosticError } from "@corbel/diagnostics";
import { type BindOptions, bindPackage, type Package } from "@corbel/schema";
import { propertyRuns, schemaDocument } from "@corbel/testkit";
import type { Subject } from "@corbel-tools/corpus";
import fc from "fast-check";

export function bind(schema: unknown, options: BindOptions = {}): Package {
  const { package: pkg, diagnostics } = bindPackage(schema, { allowDangling: true, ...options });
  if (!pkg) throw new DiagnosticError(diagnostics);
  return pkg;
}

const flags = (names: string) =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, fc.boolean()]));
const compatibility = fc.constantFrom(undefined, "tfbridge20", "kubernetes20");
const moduleMap = fc.dictionary(
  fc.constantFrom("storage", "compute", "storage/v1", "myModule", "types", "a.b"),
  fc.constantFrom("", "storage", "apps/v1", "config"),
);

const variation = fc.record({
  language: fc.record({
    nodejs: fc.record({
      compatibility,
      moduleToPackage: moduleMap,
      ...flags("liftSingleValueMethodReturns disableUnionOutputTypes"),
    }),
    python: fc.record({
      compatibility,
      moduleNameOverrides: moduleMap,
      inputTypes: fc.constantFrom(undefined, "classes"),
      ...flags("liftSingleValueMethodReturns"),
    }),
    go: fc.record({
      moduleToPackage: moduleMap,
      rootPackageName: fc.constantFrom(undefined, "root"),
      ...flags(`liftSingleValueMethodReturns generateResourceContainerTypes generateExtraInputTypes
        disableFunctionOutputVersions disableInputTypeRegistrations disableObjectDefaults`),
    }),
  }),
  namespace: fc.constantFrom(undefined, "my-org"),
  parameterization: fc.constantFrom(undefined, {
    baseProvider: { name: "base", version: "1.0.0" },
    parameter: "YQ==",
  }),
});

/** A package that takes and gives each generated type and resource of `other`. */
function referrerOf(other: Package) {
  const properties = [...other.types, ...other.resources, other.provider]
    .filter(({ isOverlay }) => !isOverlay)
    .map(({ path }, index) => {
      const $ref = `/${other.name}/v${other.version}/schema.json#/${path.join("/")}`;
      return [`p${index}`, index % 2 === 0 ? { $ref } : { type: "array", items: { $ref } }];
    });
  const all = Object.fromEntries(properties);
  const resources = { "referrer:index:User": { inputProperties: all, properties: all } };
  return { name: "referrer", version: "1.0.0", resources };
}

/**
 * Hostile schemas under the options that shape an SDK, with some members left to overlays, and for each
 * a package that refers to it.
 */
export function variedSubjects(quickRuns: number): Subject[] {
  const cases = fc.tuple(schemaDocument({ dangling: true }), variation, fc.nat(7));
  return fc.sample(cases, propertyRuns(quickRuns)).flatMap(([document, options, offset], index) => {
    const schema = JSON.parse(JSON.stringify({ ...document, ...options }));
    const members = [schema.types, schema.resources].flatMap((table) => Object.values<any>(table));
    for (const [at, member] of members.entries()) member.isOverlay = at % 8 === offset;
    const subject = { id: `varied-${index}`, package: bind(schema) };
    const referrer = bind(referrerOf(subject.package), { loadPackage: () => schema });
    return [subject, { id: `referrer-${index}`, package: referrer, dependencies: [subject] }];
  });
}
