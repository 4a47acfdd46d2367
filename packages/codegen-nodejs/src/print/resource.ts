import {
  type GeneratedFile,
  isSentAsString,
  replaceOnChangesPaths,
  secretOutputs,
  visitType,
} from "@corbel/codegen";
import type { Package, Property, Resource, Type } from "@corbel/schema";
import { COMPONENT_MEMBERS, RUNTIME_MEMBERS } from "../naming.ts";
import type { ResourceNames } from "../plan/members.ts";
import { isKubernetes, type Plan } from "../plan/plan.ts";
import type { DeclarationFile } from "./declaration-file.ts";
import { field, fieldList, mustBeGiven } from "./fields.ts";
import { declareMethod, declareMethodTypes, defineMethod, deprecationWarning } from "./method.ts";
import { list, literal, propertyKey, script } from "./syntax.ts";

function baseOf({ isProvider, isComponent }: Resource): { base: string; options: string } {
  if (isProvider) return { base: "ProviderResource", options: "ResourceOptions" };
  const base = isComponent ? "ComponentResource" : "CustomResource";
  return { base, options: `${base}Options` };
}

function canBeRead({ isProvider, isComponent }: Resource): boolean {
  return !isProvider && !isComponent;
}

/** Whether the runtime can put an Output of this name on the instance without breaking itself. */
export function fitsOnInstance({ name }: Property): boolean {
  return !RUNTIME_MEMBERS.has(name);
}

/** Whether the class can declare an output without a clash with the class that it extends. */
export function canDeclare(resource: Resource, output: Property): boolean {
  return fitsOnInstance(output) && !(resource.isComponent && COMPONENT_MEMBERS.has(output.name));
}

/**
 * `Output<T>` spells out each member of `T`, so the compiler refuses it as circular where outputs
 * that hold resources lead back to their owner. `OutputInstance` is the same without those members.
 */
function leadsBack({ handWritten }: Plan, type: Type, owner: Resource): boolean {
  const met = new Set<Resource>();
  const meet = (held: Type): void => {
    const resource = held.kind === "overlay" ? handWritten.resources.get(held.overlay) : held;
    if (resource?.kind === "resource") met.add(resource);
  };
  visitType(type, meet);
  for (const { outputs } of met) for (const output of outputs) visitType(output.type, meet);
  return met.has(owner);
}

export function declareResource(
  file: DeclarationFile,
  plan: Plan,
  resource: Resource,
  names: ResourceNames,
): void {
  const { args, state, methods } = names;
  const { name } = names.self;
  const { base, options } = baseOf(resource);
  const opts = `opts?: pulumi.${options}`;
  const kubernetes = isKubernetes(plan.pkg);
  const optional = kubernetes || !resource.inputs.some(mustBeGiven) ? "?" : "";

  file.write(`\n${file.doc(resource)}export declare class ${name} extends pulumi.${base} {\n`);
  file.write(file.doc({ deprecationMessage: resource.deprecationMessage }, "  "));
  file.write(`  constructor(name: string, args${optional}: ${args}, ${opts});\n`);
  declareStatics(file, plan, resource, names);
  for (const output of resource.outputs) {
    const inherited = output.name === "urn" || (output.name === "id" && !resource.isComponent);
    if (inherited || !canDeclare(resource, output)) continue;
    const key = output.name === "constructor" ? '["constructor"]' : propertyKey(output.name);
    const type = file.typeOf(output, "output");
    const maybe = output.required || kubernetes ? "" : " | undefined";
    const wrapper = leadsBack(plan, output.type, resource) ? "OutputInstance" : "Output";
    const wrapped = file.short(`pulumi.${wrapper}<${type}${maybe}>`);
    file.write(`${file.doc(output, "  ")}  readonly ${key}: ${wrapped};\n`);
  }
  for (const method of methods) declareMethod(file, plan.pkg, name, method);
  file.write("}\n");

  file.write(`\n/** What \`new ${name}\` takes. */\n`);
  file.writeInterface(args, resource.inputs, "input", { isRequired: mustBeGiven });
  if (state && resource.stateInputs) {
    file.write(`\n/** What is already known of the resource that \`${name}.get\` reads. */\n`);
    const { properties } = resource.stateInputs;
    if (plan.isDense) extendArgs(file, state, properties, args, resource.inputs);
    else file.writeInterface(state, properties, "input");
  }
  declareMethodTypes(file, name, methods);
}

function declareStatics(
  file: DeclarationFile,
  { isDense }: Plan,
  resource: Resource,
  { self: { name }, state }: ResourceNames,
): void {
  const known = `id: pulumi.Input<pulumi.ID>, ${state ? `state?: ${state}, ` : ""}`;
  const opts = "opts?: pulumi.CustomResourceOptions";
  const [get, exists, isInstance] =
    isDense && state
      ? [`Get<${name}, ${state}>`, `Exists<${state}>`, `IsInstance<${name}>`].map(
          (type) => `: ${type.replace(/^\w+/, (generic) => file.shorthand(generic))}`,
        )
      : [
          `(name: string, ${known}${opts}): ${name}`,
          `(${known}${opts}): pulumi.Output<boolean>`,
          `(value: unknown): value is ${name}`,
        ];
  if (canBeRead(resource)) {
    file.write(`  /** Reads a resource that already exists, without managing it. */
  static get${get};
  /** Whether there is such a resource. Needs \`@pulumi/pulumi\` 3.269 or later. */
  static exists${exists};\n`);
  }
  file.write(`  /** Unlike \`instanceof\`, this works across copies of the package. */
  static isInstance${isInstance};\n`);
}

/** A state mostly repeats the optional arguments, so it inherits those and declares the rest. */
function extendArgs(
  file: DeclarationFile,
  state: string,
  properties: readonly Property[],
  args: string,
  inputs: readonly Property[],
): void {
  const optional = (held: readonly Property[]): Map<string, string> =>
    new Map(held.flatMap((one) => (one.required ? [] : [[one.name, file.typeOf(one, "input")]])));
  const [inArgs, inState] = [optional(inputs), optional(properties)];
  const isShared = ({ name }: Property): boolean =>
    inArgs.has(name) && inArgs.get(name) === inState.get(name);
  const omitted = inputs.filter((input) => !isShared(input)).map(({ name }) => literal(name));
  const base = omitted.length ? `${file.global("Omit")}<${args}, ${omitted.join(" | ")}>` : args;
  const heading = omitted.length < inputs.length ? `${state} extends ${base}` : state;
  const own = properties.filter((property) => !isShared(property));
  file.writeInterface(heading, own, "input");
}

export function defineResource(
  { pkg }: Plan,
  resource: Resource,
  { self, state, methods }: ResourceNames,
): GeneratedFile {
  const { name } = self;
  const { isProvider, isComponent, deprecationMessage } = resource;
  const token = literal(resource.token);
  const type = isProvider ? literal(pkg.name) : token;
  const warning = isKubernetes(pkg) ? "" : deprecationWarning(name, deprecationMessage, "    ");
  const [parameter, known] = state ? ["state, ", "state"] : ["", "undefined"];
  const readers = `
  static get(name, id, ${parameter}opts) {
    return new ${name}(name, ${known}, { ...opts, id });
  }

  static exists(id, ${parameter}opts) {
    return utilities.exists(${token}, definition, id, ${known}, opts);
  }
`;
  const body = `
const definition = {
${definition(pkg, resource)}};

exports.${name} = class ${name} extends pulumi.${baseOf(resource).base} {
  static __pulumiType = ${type};

  constructor(name, args, opts) {
${warning}    const inputs = utilities.resourceInputs(definition, args, opts);
    const options = utilities.resourceOptions(definition, opts);
    super(${type}, name, inputs, options, ${isComponent}, utilities.getPackage());
  }
${canBeRead(resource) ? readers : ""}
  static isInstance(value) {
    return value?.__pulumiType === ${token};
  }
${methods.map((method) => defineMethod(pkg, name, method)).join("")}};
`;
  return script(self.file, ["pulumi", "utilities"], body);
}

function definition(pkg: Package, resource: Resource): string {
  const inputs = resource.inputs.filter(fitsOnInstance).map((input) =>
    field(pkg, input, {
      required: input.required,
      secret: input.secret,
      json: resource.isProvider && !isSentAsString(input.type),
      defaults: true,
    }),
  );
  let text = `  inputs: ${fieldList(inputs, "  ")},\n`;
  if (canBeRead(resource)) {
    const state = (resource.stateInputs?.properties ?? [])
      .filter(fitsOnInstance)
      .map((input) => field(pkg, input, { secret: input.secret }));
    text += `  state: [${state.join(", ")}],\n`;
  }
  const lists = {
    outputs: resource.outputs.filter(fitsOnInstance).map(({ name }) => name),
    unusable: resource.inputs.filter((input) => !fitsOnInstance(input)).map(({ name }) => name),
    aliases: resource.aliases,
    additionalSecretOutputs: secretOutputs(resource),
    replaceOnChanges: replaceOnChangesPaths(pkg, resource),
  };
  for (const [key, names] of Object.entries(lists)) {
    if (names.length > 0) text += `  ${key}: ${list(names)},\n`;
  }
  return text;
}
