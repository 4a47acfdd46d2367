import {
  type GeneratedFile,
  isSentAsString,
  replaceOnChangesPaths,
  secretOutputs,
} from "@corbel/codegen";
import type { Package, Resource } from "@corbel/schema";
import type { ResourceNames } from "../plan/members.ts";
import { isKubernetes, type Plan } from "../plan/plan.ts";
import { baseOf, canBeRead, fitsOnInstance } from "../plan/resource.ts";
import { field, fieldList } from "./fields.ts";
import { defineMethod, deprecationWarning } from "./method.ts";
import { list, literal, script } from "./syntax.ts";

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
