import { mustBeGiven, visitType } from "@corbel/codegen";
import type { Property, Resource, Type } from "@corbel/schema";
import type { ResourceNames } from "../plan/members.ts";
import { isKubernetes, type Plan } from "../plan/plan.ts";
import { baseOf, canBeRead, canDeclare } from "../plan/resource.ts";
import type { DeclarationFile } from "./declaration-file.ts";
import { declareMethod, declareMethodTypes } from "./method.ts";
import { literal, propertyKey } from "./syntax.ts";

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
      ? [
          `: ${file.shorthand("Get")}<${name}, ${state}>`,
          `: ${file.shorthand("Exists")}<${state}>`,
          `: ${file.shorthand("IsInstance")}<${name}>`,
        ]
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
