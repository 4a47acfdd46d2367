import { replaceOnChangesPaths, secretOutputs } from "@corbel/codegen";
import type { Resource } from "@corbel/schema";
import { isCustom } from "../plan/declarations.ts";
import {
  conversionMethods,
  embeddedState,
  nameAccessors,
  nameFields,
  nameResourceMembers,
} from "../plan/fields.ts";
import { CORE } from "../plan/go-type.ts";
import type { Variants } from "../plan/variants.ts";
import { copyArguments, requireArguments, writeArgumentStruct } from "./arguments.ts";
import { applyConstants, applyDefaults } from "./defaults.ts";
import { docOf } from "./docs.ts";
import { type Field, typeFields } from "./fields.ts";
import type { GoFile } from "./go-file.ts";
import { writeMethod } from "./method.ts";
import { wrapSecrets } from "./secrets.ts";
import { outputType } from "./spell.ts";
import { alignRows, literal, stringSlice, structTag } from "./syntax.ts";
import {
  accessor,
  writeCollections,
  writeInputInterface,
  writeInputMethods,
  writeOutputType,
} from "./variants.ts";

export function writeResource(file: GoFile, resource: Resource): void {
  const { plan } = file;
  const name = plan.names.of(resource);
  for (const variable of ["name", "id", "state", "ref", "resource"]) file.scope.add(variable);
  file.need("internal", "pulumi");

  const members = nameResourceMembers(resource, name);
  const outputs = typeFields(file, members.outputs, false).map((field) =>
    isIdentity(resource, field)
      ? { ...field, type: { leaf: CORE.string, wrappers: [], plainLevels: 0 } }
      : field,
  );
  const rows = outputs.map((field) => ({
    doc: field.doc,
    name: field.name,
    type: outputType(file, field.type, field.optional),
    last: structTag(isIdentity(resource, field) ? "identity" : "pulumi", field.property.name),
  }));
  file.write(`${docOf(plan, resource)}type ${name} struct {
\tpulumi.${embeddedState(resource)}
${rows.length > 0 ? "\n" : ""}${alignRows(rows)}}

`);

  const hasIdentity = outputs.some((field) => isIdentity(resource, field));
  const finish = `${hasIdentity ? "\tinternal.FillIdentity(&resource)\n" : ""}\treturn &resource, nil`;
  writeConstructor(file, resource, name, finish);
  if (isCustom(resource)) writeGetter(file, resource, name, finish);
  resource.methods.forEach((method, index) => {
    writeMethod(file, name, members.methods[index] as string, method.function);
  });

  writeInputInterface(file, name, `&${name}{}`);
  writeInputMethods(file, `*${name}`, name, `*${name}`);
  writeOutputType(file, name, `*${name}`);
  const accessors = nameAccessors(outputs, conversionMethods(name), false);
  rows.forEach(({ doc, name: field, type }, index) => {
    const signature = { receiver: `${name}Output`, from: `*${name}`, to: type, output: type };
    file.write(
      doc + accessor({ ...signature, name: accessors[index] as string }, `return v.${field}`),
    );
  });
  const variants = plan.variants.get(resource) as Variants;
  writeCollections(file, { name, element: `*${name}`, member: `${name}Input` }, variants);
  file.onInit(`internal.RegisterResource(${literal(resource.token)}, &${name}{})`);
}

/** The runtime never resolves a tagged output with one of these names, and then waits for it. */
function isIdentity(resource: Resource, { property }: Field): boolean {
  return property.name === "urn" || (property.name === "id" && !resource.isComponent);
}

function writeConstructor(file: GoFile, resource: Resource, name: string, finish: string): void {
  const { plan } = file;
  const fields = typeFields(file, nameFields(resource.inputs, conversionMethods(name)), true);
  const [secrets, inputs] = wrapSecrets(file, fields);
  const body = [
    copyArguments("args", `${name}Args`),
    requireArguments(file, fields, "nil, ", "!internal.HasURN(opts)"),
    applyConstants(file, fields, "input"),
    applyDefaults(file, fields, "input"),
    secrets,
    mergeOptions([
      secretOutputsOption(resource),
      listOption("ReplaceOnChanges", replaceOnChangesPaths(plan.pkg, resource)),
      ...resource.aliases.map(
        (alias) => `pulumi.Aliases([]pulumi.Alias{{Type: pulumi.String(${literal(alias)})}})`,
      ),
    ]),
  ];
  const kind = resource.isComponent ? "RemoteComponentResource" : "Resource";
  const call = callEngine(
    file,
    name,
    "Register",
    kind,
    `${literal(resource.token)}, name, ${inputs}`,
  );
  const deprecation = docOf(plan, { deprecationMessage: resource.deprecationMessage });
  file.write(`// New${name} declares a ${name} with a name that is unique among those of its type.
${deprecation && `//\n${deprecation}`}func New${name}(ctx *pulumi.Context, name string, args *${name}Args, opts ...pulumi.ResourceOption) (*${name}, error) {
${body.join("")}${call}${finish}
}

`);
  writeArgumentStruct(
    file,
    `// ${name}Args holds the inputs of New${name}.\n`,
    `${name}Args`,
    fields,
  );
}

function writeGetter(file: GoFile, resource: Resource, name: string, finish: string): void {
  const properties = resource.stateInputs?.properties ?? [];
  const fields = typeFields(file, nameFields(properties, conversionMethods(name)), true);
  const [secrets, inputs] = wrapSecrets(file, fields);
  const token = literal(resource.token);
  const exists = file.plan.names.existsFunctions.get(resource) as string;
  const prepare = copyArguments("state", `${name}State`) + secrets;
  const call = callEngine(file, name, "Read", "Resource", `${token}, name, id, ${inputs}`);
  file.write(`// Get${name} reads a ${name} that this program does not manage. The state may be nil.
func Get${name}(ctx *pulumi.Context, name string, id pulumi.IDInput, state *${name}State, opts ...pulumi.ResourceOption) (*${name}, error) {
${prepare}${mergeOptions([secretOutputsOption(resource)])}${call}${finish}
}

// ${exists} tells whether there is a ${name} with that ID. The state may be nil.
func ${exists}(ctx *pulumi.Context, id pulumi.StringInput, state *${name}State, opts ...pulumi.ResourceOption) pulumi.BoolOutput {
${prepare}\treturn internal.Exists(ctx, ${token}, id, ${inputs}, opts)
}

`);
  const doc = `// ${name}State holds what Get${name} may need, besides an ID, to find a ${name}.\n`;
  writeArgumentStruct(file, doc, `${name}State`, fields);
}

/** Called directly, since the runtime counts frames to find the line in the user's program. */
function callEngine(file: GoFile, name: string, verb: string, kind: string, args: string): string {
  const { parameterization, extensionParameterization } = file.plan.pkg;
  const fail = "err != nil {\n\t\treturn nil, err\n\t}\n";
  const [lookUp, method, ref] =
    parameterization || extensionParameterization
      ? [`\tref, err := internal.PkgGetPackageRef(ctx)\n\tif ${fail}`, "Package", "ref, "]
      : ["", "", ""];
  const call = `ctx.${verb}${method}${kind}(${args}, &resource, ${ref}opts...)`;
  return `${lookUp}\tvar resource ${name}\n\tif err := ${call}; ${fail}`;
}

function mergeOptions(options: readonly string[]): string {
  const appends = options.filter(Boolean).map((option) => `\topts = append(opts, ${option})\n`);
  return `\topts = internal.PkgResourceDefaultOpts(opts)\n${appends.join("")}`;
}

function secretOutputsOption(resource: Resource): string {
  return listOption("AdditionalSecretOutputs", secretOutputs(resource));
}

function listOption(option: string, values: readonly string[]): string {
  return values.length > 0 ? `pulumi.${option}(${stringSlice(values)})` : "";
}
