import {
  avoidDevices,
  hasOutputForm,
  type ModuleNode,
  methodArguments,
  NameScope,
  resultProperties,
  upperFirst,
} from "@corbel/codegen";
import type { Diagnostic } from "@corbel/diagnostics";
import type { Definition, PackageFunction, Property, Resource } from "@corbel/schema";
import { report } from "../catalogue.ts";
import type { Export, Folder } from "./folder.ts";
import {
  COMPONENT_MEMBERS,
  camelName,
  className,
  identifier,
  RUNTIME_MEMBERS,
  shorten,
  typeName,
} from "./identifiers.ts";

export interface ResourceNames {
  readonly self: Export;
  readonly args: string;
  readonly state: string | undefined;
  readonly methods: readonly MethodNames[];
}

export interface MethodNames {
  readonly function: PackageFunction;
  readonly name: string;
  /** In the class's namespace. */
  readonly args: string | undefined;
  readonly result: string | undefined;
}

export interface FunctionNames {
  readonly file: string;
  readonly name: string;
  readonly outputForm: string | undefined;
  readonly args: string | undefined;
  readonly outputArgs: string | undefined;
  readonly result: string | undefined;
}

export interface MemberNames {
  readonly resources: Map<Resource, ResourceNames>;
  readonly functions: Map<PackageFunction, FunctionNames>;
  readonly config: Map<Property, Export>;
  readonly diagnostics: Diagnostic[];
}

/** Classes and functions claim their names first, so that a clash renames a derived type instead. */
export function nameMembers(
  node: ModuleNode,
  folder: Folder,
  variables: readonly Property[],
  leftOut: ReadonlySet<Definition>,
  into: MemberNames,
): void {
  const stems = new NameScope({ ignoreCase: true });
  for (const stem of ["index", ...node.children.map(({ name }) => name)]) stems.add(stem);
  if (!node.parent) for (const stem of ["utilities", "types"]) stems.add(stem);
  if (variables.length > 0) stems.add("vars");
  const fileOf = ({ name }: Definition): string => {
    const stem = shorten(camelName(upperFirst(name)));
    return folder.directory + avoidDevices(stems.claim([stem, `${stem}_`]));
  };

  const classes = node.resources
    .filter((resource) => !leftOut.has(resource))
    .map((resource) => {
      const self = folder.add(className(resource.name), fileOf(resource), "value", resource.path);
      return { resource, self };
    });
  const functions = node.functions
    .filter((fn) => !leftOut.has(fn))
    .map((fn) => {
      const file = fileOf(fn);
      const wanted = camelName(upperFirst(fn.name));
      return {
        fn,
        file,
        name: fn.plain ? folder.add(wanted, file, "value", fn.path).name : wanted,
      };
    });
  for (const variable of variables) {
    const file = `${folder.directory}vars`;
    into.config.set(variable, folder.add(identifier(variable.name), file, "value", variable.path));
  }

  for (const { resource, self } of classes) {
    const type = (suffix: string): string =>
      folder.add(self.name + suffix, self.file, "type", resource.path).name;
    into.resources.set(resource, {
      self,
      args: type("Args"),
      state: resource.stateInputs && type("State"),
      methods: nameMethods(resource, into.diagnostics),
    });
  }
  for (const { fn, file, name } of functions) {
    const type = (suffix: string): string =>
      folder.add(upperFirst(name) + suffix, file, "type", fn.path).name;
    const inputs = fn.multiArgumentInputs ? undefined : fn.inputs;
    const twoForms = hasOutputForm(fn);
    into.functions.set(fn, {
      file,
      name,
      outputForm: twoForms ? folder.add(`${name}Output`, file, "value", fn.path).name : undefined,
      args: inputs && type("Args"),
      outputArgs: twoForms && inputs?.properties.length ? type("OutputArgs") : undefined,
      result: fn.outputs && type("Result"),
    });
  }
}

function nameMethods(resource: Resource, diagnostics: Diagnostic[]): MethodNames[] {
  if (resource.methods.length === 0) return [];
  const members = new NameScope({ reserved: RUNTIME_MEMBERS });
  const types = new NameScope();
  for (const name of ["constructor", "then", "id", "urn", ...COMPONENT_MEMBERS]) members.add(name);
  // The runtime puts an Output on the instance for each input too, which would hide a method.
  for (const { name } of [...resource.inputs, ...resource.outputs]) members.add(name);

  return resource.methods.map(({ name: declared, function: fn }) => {
    const wanted = camelName(declared);
    const name = members.claim([wanted, `${wanted}_`]);
    if (name !== wanted) diagnostics.push(report("renamed", fn.path, { wanted, name }));
    const type = (suffix: string): string => types.claim(typeName(declared) + suffix);
    return {
      function: fn,
      name,
      args: methodArguments(fn).length > 0 ? type("Args") : undefined,
      result: resultProperties(fn) && type("Result"),
    };
  });
}
