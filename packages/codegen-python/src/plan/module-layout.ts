import {
  fitsOnDisk,
  hasOutputForm,
  type ModuleNode,
  methodArguments,
  NameScope,
  resultProperties,
} from "@corbel/codegen";
import type {
  Definition,
  EnumType,
  ObjectType,
  Package,
  PackageFunction,
  Property,
  Resource,
  Shape,
} from "@corbel/schema";
import type { HandWritten } from "./hand-written.ts";
import { className, functionName, SUPPORT_FILES, snakeCase } from "./identifiers.ts";
import { type Field, Namer, type ResourceMembers } from "./namer.ts";
import {
  hasDicts,
  isCompatible,
  type ObjectShape,
  objectClassName,
  type ShapeUses,
} from "./shapes.ts";

export interface ClassName {
  readonly name: string;
  /** From the package's root: `s3.outputs.Rule`. */
  readonly qualified: string;
  /** The file that defines it, without `.py`: `s3/outputs`. */
  readonly file: string;
}

export interface ObjectLayout extends ClassName {
  readonly type: ObjectType;
  readonly shape: ObjectShape;
  readonly fields: readonly Field[];
}

export interface EnumLayout extends ClassName {
  readonly type: EnumType;
  /** The names of each member. The first is the one that Pulumi's generator gives. */
  readonly members: readonly (readonly string[])[];
}

export interface ResultLayout extends ClassName {
  readonly shape: Shape;
  readonly fields: readonly Field[];
}

export interface MethodLayout {
  readonly fn: PackageFunction;
  readonly name: string;
  readonly parameters: readonly Field[];
  /** A class inside the resource's, when the result is an object. */
  readonly result: ResultLayout | undefined;
}

export interface ResourceLayout extends ClassName, Omit<ResourceMembers, "methods"> {
  readonly resource: Resource;
  readonly argsClass: string;
  readonly methods: readonly MethodLayout[];
}

export interface FunctionLayout {
  readonly fn: PackageFunction;
  readonly name: string;
  readonly file: string;
  readonly parameters: readonly Field[];
  /** Functions of one module that return the same named type share the first one's classes. */
  readonly result: ResultLayout | undefined;
}

export interface ModuleLayout {
  readonly path: string;
  readonly submodules: readonly string[];
  readonly resources: readonly ResourceLayout[];
  readonly functions: readonly FunctionLayout[];
  readonly enums: readonly EnumLayout[];
  readonly inputs: readonly ObjectLayout[];
  readonly outputs: readonly ObjectLayout[];
  readonly config: readonly Field[];
  /** Whether the settings are also in a submodule `vars`. Anything else of that name comes first. */
  readonly hasVars: boolean;
  readonly handWritten: readonly HandWritten[];
}

interface Context {
  readonly pkg: Package;
  readonly namer: Namer;
  readonly uses: ShapeUses;
  readonly isGenerated: (member: Definition) => boolean;
  readonly classes: Map<Resource | EnumType, ClassName>;
  readonly objectClasses: Record<ObjectShape, Map<ObjectType, ClassName>>;
}

type Contents = Pick<ModuleLayout, "submodules" | "handWritten"> & {
  readonly config: readonly Property[];
};

/** A member keeps a name of any length, and only its file's is cut short. */
const SHORT_STEM = 100;
const isTooLong = (stem: string): boolean => !fitsOnDisk(`${stem}.py`);

/** The order of the claims below decides who keeps a contested name. */
export function layOutModule(context: Context, node: ModuleNode, contents: Contents): ModuleLayout {
  const { pkg, namer, isGenerated, classes } = context;
  const scope = new NameScope({ reserved: SUPPORT_FILES });
  const files = new NameScope({ reserved: SUPPORT_FILES, ignoreCase: true });
  const folder = node.path && `${node.path}/`;
  const prefix = folder.replaceAll("/", ".");
  const place: Place = (name, stem) => ({
    name,
    qualified: stem === "outputs" ? `${prefix}outputs.${name}` : prefix + name,
    file: folder + stem,
  });
  for (const name of contents.submodules) {
    scope.add(name);
    files.add(name);
  }

  const named = <T extends Definition>(members: readonly T[]): [T, string][] =>
    members
      .filter(isGenerated)
      .map((member) => [member, namer.claim(scope, className(member.name), member.path)]);
  const resourceNames = named(node.resources);
  const enums = named(node.enums).map(([type, name]) => ({
    ...place(name, "_enums"),
    type,
    members: namer.enumMembers(type),
  }));

  const objects = objectClaims(context, node.objects.filter(isGenerated), scope, place);
  objects.claim(context.uses.used, namer);

  const results = new Map<Shape, ResultLayout>();
  const functions = node.functions.filter(isGenerated).map((fn): FunctionLayout => {
    const forms = (name: string) => (hasOutputForm(fn) ? [name, `${name}_output`] : [name]);
    const name = namer.claim(scope, functionName(fn.name), fn.path, forms);
    for (const form of forms(name)) files.add(form);
    const stem = isTooLong(name) ? files.claim(name.slice(0, SHORT_STEM)) : name;
    const shape = fn.returnType?.kind === "object" ? fn.returnType : fn.outputs;
    if (shape && !results.has(shape)) {
      const wanted = className(fn.outputs ? `${fn.name}Result` : (shape as ObjectType).name);
      const result = namer.claim(scope, wanted, fn.path, (name) => [name, `Awaitable${name}`]);
      results.set(shape, { ...place(result, stem), shape, fields: namer.fields(shape.properties) });
    }
    const parameters = namer.parameters(fn.multiArgumentInputs ?? fn.inputs?.properties ?? []);
    return {
      fn,
      name,
      file: place(name, stem).file,
      parameters,
      result: shape && results.get(shape),
    };
  });

  const config = contents.config.map((property) => {
    const name = namer.claim(scope, snakeCase(property.name), property.path);
    files.add(name);
    return { property, name };
  });

  const resources = resourceNames.map(([resource, name]): ResourceLayout => {
    const keepsCase = pkg.language.python.compatibility === "kubernetes20" && !resource.isProvider;
    const whole = keepsCase ? name : functionName(resource.name);
    const stem = isTooLong(`${whole}_`) ? whole.slice(0, SHORT_STEM) : whole;
    const own = place(name, files.claim([stem, `${stem}_`]));
    const members = namer.resourceMembers(resource);
    const args = `${name}Args`;
    return {
      ...own,
      ...members,
      resource,
      argsClass: namer.claim(scope, scope.has(args) ? `${name}InitArgs` : args, resource.path),
      methods: members.methods.map((method) => layOutMethod(namer, own, method)),
    };
  });

  // Nobody asked for these classes, so a clash over one is not worth a warning.
  objects.claim(context.uses.extra, new Namer());
  for (const layout of enums) classes.set(layout.type, layout);
  for (const layout of resources) classes.set(layout.resource, layout);
  const { inputs, outputs } = objects;
  const hasVars =
    config.length > 0 &&
    !files.has("vars") &&
    !contents.handWritten.some(({ stem }) => stem === "vars");
  return {
    ...contents,
    path: node.path,
    resources,
    functions,
    enums,
    inputs,
    outputs,
    config,
    hasVars,
  };
}

type Place = (name: string, fileStem: string) => ClassName;

function objectClaims(
  { pkg, namer, uses, objectClasses }: Context,
  types: readonly ObjectType[],
  moduleScope: NameScope,
  place: Place,
) {
  const inputs: ObjectLayout[] = [];
  const outputs: ObjectLayout[] = [];
  const outputScope = new NameScope();
  const withDict = hasDicts(pkg) ? (name: string) => [name, `${name}Dict`] : undefined;
  const fieldsOf = new Map(types.map((type) => [type, namer.fields(type.properties)]));

  const add = (type: ObjectType, shape: ObjectShape, namer: Namer): void => {
    const wanted = objectClassName(type, shape, uses.usedByFunctions.has(type));
    const isOutput = shape === "output";
    const { name, qualified, file } = isOutput
      ? place(namer.claim(outputScope, wanted, type.path), "outputs")
      : place(namer.claim(moduleScope, wanted, type.path, withDict), "_inputs");
    const merged = isCompatible(pkg) && !isOutput;
    const takesOutputs = merged && (uses.used.input.has(type) || uses.extra.input.has(type));
    const fields = fieldsOf.get(type) as Field[];
    const own = { name, qualified, file, type, shape: takesOutputs ? "input" : shape, fields };
    (isOutput ? outputs : inputs).push(own);
    objectClasses[shape].set(type, own);
    if (merged) objectClasses[shape === "input" ? "plain" : "input"].set(type, own);
  };
  const claim = (wanted: ShapeUses["used"], namer: Namer): void => {
    for (const shape of ["input", "plain", "output"] as const) {
      for (const type of types) {
        if (wanted[shape].has(type) && !objectClasses[shape].has(type)) add(type, shape, namer);
      }
    }
  };
  return { inputs, outputs, claim };
}

function layOutMethod(
  namer: Namer,
  owner: ClassName,
  { method: { function: fn }, name, resultClass }: ResourceMembers["methods"][number],
): MethodLayout {
  const properties = resultProperties(fn);
  return {
    fn,
    name,
    parameters: namer.fields(methodArguments(fn)),
    result: properties && {
      name: resultClass,
      qualified: `${owner.qualified}.${resultClass}`,
      file: owner.file,
      shape: fn.outputs ?? (fn.returnType as ObjectType),
      fields: namer.fields(properties),
    },
  };
}
