import { NameScope } from "@corbel/codegen";
import type { Diagnostic, Path } from "@corbel/diagnostics";
import type { EnumType, Method, Property, Resource } from "@corbel/schema";
import { report } from "../catalogue.ts";
import { className, enumMemberNames, snakeCase } from "./identifiers.ts";

/** A property and what Python calls it. */
export interface Field {
  readonly property: Property;
  readonly name: string;
}

export interface ResourceField extends Field {
  /** Its keyword in the constructor and in `get`. */
  readonly parameter: string;
}

export interface ResourceMembers {
  readonly inputs: readonly ResourceField[];
  readonly outputs: readonly ResourceField[];
  readonly state: readonly ResourceField[];
  readonly methods: readonly { method: Method; name: string; resultClass: string }[];
}

const words = (list: string): string[] => list.split(/\s+/);

/** What the runtime's decorators look for on a class. */
const CLASS_MARKS = new Set(
  words("_pulumi_input_type _pulumi_output_type _pulumi_type _translate_property"),
);

/** The runtime stores an Output on the instance for every input and output, over any of these. */
const RESOURCE_ATTRIBUTES = new Set([
  ...CLASS_MARKS,
  ...words(`id urn get_provider register_outputs pulumi_resource_name pulumi_resource_type
    translate_input_property translate_output_property _aliases _get_providers _internal_init _name
    _plugin_download_url _protect _provider _providers _remote _transformations _type _version`),
]);

/** A property spelt just so keeps its name. `ID` may not have it, or it would read the resource's. */
const IDENTITY = new Set(["id", "urn"]);

/** Whether each field of a class can have the name that it wants, as nearly always. */
function isUncontested(fields: readonly Field[]): boolean {
  const names = new Set(fields.map(({ name }) => name));
  return (
    names.size === fields.length &&
    !fields.some(({ property, name }) => property.name === "" || CLASS_MARKS.has(name))
  );
}

/** Gives out every name of one SDK, and notes each that it could not give as wanted. */
export class Namer {
  readonly diagnostics: Diagnostic[] = [];
  readonly #snake = new Map<string, string>();

  /** The rule for all clashes: the latecomer takes a trailing `_`, and after that `_2`, `_3`. */
  claim(scope: NameScope, wanted: string, path: Path, family?: (name: string) => string[]): string {
    const name = scope.claim([wanted, `${wanted}_`], family);
    if (name !== wanted) this.diagnostics.push(report("renamed", path, { wanted, name }));
    return name;
  }

  fields(properties: readonly Property[]): Field[] {
    const wanted = properties.map((property) => ({
      property,
      name: this.#snakeCase(property.name),
    }));
    if (isUncontested(wanted)) return wanted;
    const names = this.#propertyNames(properties, new NameScope({ reserved: CLASS_MARKS }));
    return properties.map((property) => ({ property, name: names.get(property.name) as string }));
  }

  /** A function's parameters, which stand beside `opts`. */
  parameters(properties: readonly Property[]): Field[] {
    const scope = new NameScope();
    const names = this.#propertyNames(properties, scope);
    return properties.map((property) => {
      const name = names.get(property.name) as string;
      return { property, name: name === "opts" ? scope.claim("opts_") : name };
    });
  }

  /** Inputs, outputs and methods share one scope, because they all become attributes. */
  resourceMembers(resource: Resource): ResourceMembers {
    const { inputs, outputs, methods } = resource;
    const state = resource.stateInputs?.properties ?? [];
    const all = outputs.concat(inputs, state);
    const scope = new NameScope({ reserved: RESOURCE_ATTRIBUTES });
    // An input may be called this, but a getter or a method would hide the class's own.
    const inherited = resource.isProvider ? "package" : resource.isComponent ? undefined : "get";
    if ([...outputs, ...methods].some(({ name }) => this.#snakeCase(name) === inherited)) {
      scope.add(inherited as string);
    }
    const names = this.#propertyNames(all, scope, IDENTITY);
    const parameters = new Map<string, string>();
    for (const name of names.values()) {
      if (name === "opts" || name === "resource_name")
        parameters.set(name, scope.claim(`${name}_`));
    }
    const field = (property: Property): ResourceField => {
      const name = names.get(property.name) as string;
      return { property, name, parameter: parameters.get(name) ?? name };
    };
    return {
      inputs: inputs.map(field),
      outputs: outputs.map(field),
      state: state.map(field),
      methods: methods.map((method) => ({
        method,
        name: this.claim(scope, snakeCase(method.name), method.function.path),
        resultClass: scope.claim(className(`${method.name}Result`)),
      })),
    };
  }

  enumMembers({ name, values, path }: EnumType): string[][] {
    const scope = new NameScope();
    const wanted = values.map((member) => enumMemberNames(className(name), member));
    const published = wanted.map(([first], index) =>
      this.claim(scope, first, [...path, "enum", index]),
    );
    return wanted.map(([, readable], index) => [
      published[index] as string,
      ...(scope.has(readable) ? [] : [scope.claim(readable)]),
    ]);
  }

  /**
   * A name that needs no change is served first. One property's Python name is then never another's
   * schema name, which the runtime would take for the first.
   */
  #propertyNames(
    properties: readonly Property[],
    scope: NameScope,
    alwaysOwn?: ReadonlySet<string>,
  ): Map<string, string> {
    const names = new Map<string, string>();
    for (const { name } of properties) {
      if (alwaysOwn?.has(name) || (this.#snakeCase(name) === name && !scope.has(name))) {
        scope.add(name);
        names.set(name, name);
      }
    }
    for (const { name, path } of properties) {
      if (name === "") this.diagnostics.push(report("empty-name", path));
      if (!names.has(name)) names.set(name, this.claim(scope, this.#snakeCase(name), path));
    }
    return names;
  }

  #snakeCase(name: string): string {
    let snake = this.#snake.get(name);
    if (snake === undefined) {
      snake = snakeCase(name);
      this.#snake.set(name, snake);
    }
    return snake;
  }
}
