import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import {
  bindPackage,
  type FunctionSpec,
  type ObjectTypeSpec,
  type PackageSpec,
  type ResourceSpec,
} from "@corbel/schema";
import type { MappedMember, MappedPackage } from "@corbel/tf-bridge";
import { catalogue } from "./catalogue.ts";
import { type Coverage, countProperties, type MemberCount, stillUnmatched } from "./coverage.ts";
import { Examples } from "./examples/examples.ts";
import { type ProviderDocs, readPage } from "./folder.ts";
import type { Properties, Scope } from "./match/scopes.ts";
import { describeMember, type MemberDocs, type PackageContext, type Text } from "./member.ts";
import { assignPages, type NamedPage } from "./pages.ts";
import { Sdks } from "./sdks.ts";
import { SharedTypes, withText, withTexts } from "./specs.ts";
import type { FindMember } from "./text/names.ts";

/** What `documentPackage` returns. */
export interface DocumentedPackage {
  /** The same schema but for its descriptions and deprecation messages. */
  readonly schema: PackageSpec;
  readonly coverage: Coverage;
  readonly warnings: readonly Diagnostic[];
}

/**
 * Describes a bridged package from its Terraform provider's pages.
 * @param mapped - What `bridgePackage` passes to its `document` option.
 * @throws DiagnosticError if the schema is invalid.
 */
export function documentPackage(
  mapped: MappedPackage,
  { folder, pages: files }: ProviderDocs,
): DocumentedPackage {
  const { schema, members, prefix } = mapped;
  const warnings: Diagnostic[] = [];
  const pages = assignPages(mapped, files, (file) => readPage(folder, file, warnings));
  if (pages.byMember.size === 0)
    warnings.push(catalogue("no-page-matches", [], { folder, prefix }));

  const { package: pkg, diagnostics } = bindPackage(schema, { allowDangling: true });
  if (!pkg) throw new DiagnosticError(diagnostics);
  const sdks = new Sdks(pkg);
  const findMember = memberFinder(members);
  const examples = new Examples({ sdks, findMember, prefix, config: mapped.config });
  const context = { schema, sdks, findMember, example: examples.render };

  const types = new SharedTypes();
  const settings = describeSettings(mapped, pages.provider, context, types);
  const unmatched = new Map([[pages.provider, settings.unmatched]]);
  const resources = { ...schema.resources };
  const functions = { ...schema.functions };
  const inputs: Text[] = [];
  for (const member of members) {
    const { token, section } = member;
    const page = pages.byMember.get(member);
    const [resource = {}, fn = {}] = [resources[token], functions[token]];
    const top = section === "resources" ? resource.properties : propertiesOf(fn, section);
    const docs = describeMember(member, top ?? {}, page, context);
    types.add(docs, page !== undefined);
    if (page) unmatched.set(page, stillUnmatched(unmatched.get(page), docs.unmatched));
    if (section !== "resources") {
      functions[token] = describeFunction(fn, docs, section);
      continue;
    }
    resources[token] = describeResource(resource, docs);
    const fields = page
      ? member.mapping.fields.filter(({ input, omitted }) => input && !omitted)
      : [];
    inputs.push(...fields.map((field) => docs.field(docs.scopes[0] as Scope, field, "input")));
  }

  const count = (specs: Record<string, Text>, isResource: boolean): MemberCount => {
    const all = members.filter(({ section }) => (section === "resources") === isResource);
    const withPage = all.filter((member) => pages.byMember.has(member));
    const described = withPage.filter(({ token }) => specs[token]?.description);
    return { total: all.length, withPage: withPage.length, described: described.length };
  };
  const coverage = {
    resources: count(resources, true),
    functions: count(functions, false),
    inputs: countProperties(inputs),
    nestedProperties: countProperties(types.onPages()),
    convertedExamples: examples.converted,
    unconvertedExamples: examples.unconverted,
    withoutPage: members.filter((member) => !pages.byMember.has(member)).map(({ token }) => token),
    unmatchedPages: pages.unmatched,
    unmatchedArguments: [...unmatched.values()].flat(),
  };
  const described = { ...settings.specs, resources, functions, types: types.applyTo(schema.types) };
  return { schema: { ...schema, ...described }, coverage, warnings };
}

function memberFinder(members: readonly MappedMember[]): FindMember {
  const byName = new Map<string, MappedMember[]>();
  for (const member of members) {
    byName.set(member.terraformName, [...(byName.get(member.terraformName) ?? []), member]);
  }
  return (name, section) => {
    const found = byName.get(name);
    return found?.find((one) => one.section === section) ?? found?.[0];
  };
}

/** The settings are in the schema twice, each time with types of their own. */
function describeSettings(
  { schema, config: mapping, prefix }: MappedPackage,
  page: NamedPage | undefined,
  context: PackageContext,
  types: SharedTypes,
): { specs: Pick<PackageSpec, "config" | "provider">; unmatched: MemberDocs["unmatched"] } {
  const { config = {}, provider = {} } = schema;
  const subject = {
    token: context.sdks.provider.token,
    terraformName: prefix,
    mapping,
    override: {},
  };
  const asConfig = describeMember(subject, config.variables ?? {}, page, context);
  const asResource = describeMember(subject, provider.properties ?? {}, page, context);
  for (const docs of [asConfig, asResource]) types.add(docs, false);
  const specs = {
    config: { ...config, variables: withTexts(config.variables, asConfig, "input") },
    provider: describeResource(provider, asResource),
  };
  return { specs, unmatched: asResource.unmatched };
}

function describeResource(spec: ResourceSpec, docs: MemberDocs): ResourceSpec {
  const { inputProperties, properties, stateInputs } = spec;
  return {
    ...withText(spec, docs.member(spec)),
    properties: withTexts(properties, docs, "output"),
    inputProperties: withTexts(inputProperties, docs, "input"),
    stateInputs: describeObject(stateInputs, docs, "output"),
  };
}

function describeFunction(
  spec: FunctionSpec,
  docs: MemberDocs,
  section: MappedMember["section"],
): FunctionSpec {
  const described = {
    ...withText(spec, docs.member(spec)),
    inputs: describeObject(spec.inputs, docs, "input"),
  };
  // The mapping of a provider's own function is that of its parameters alone.
  if (section === "functions") return described;
  return { ...described, outputs: describeObject(spec.outputs as ObjectTypeSpec, docs, "output") };
}

function describeObject<Spec extends Pick<ObjectTypeSpec, "properties">>(
  spec: Spec | undefined,
  docs: MemberDocs,
  side: "input" | "output",
): Spec | undefined {
  return spec && { ...spec, properties: withTexts(spec.properties, docs, side) };
}

function propertiesOf(fn: FunctionSpec, section: MappedMember["section"]): Properties | undefined {
  return (section === "functions" ? fn.inputs : (fn.outputs as ObjectTypeSpec | undefined))
    ?.properties;
}
