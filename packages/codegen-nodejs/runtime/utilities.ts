// What every TypeScript SDK does at run time. Generated classes and functions pass it their fields.
// SDKs get the compiled copy in gen/, which `npx vitest run compiled-runtime -u` rewrites.
import {
  Config,
  type CustomResourceOptions,
  type ID,
  type Input,
  type InvokeOptions,
  mergeOptions,
  Output,
  output,
  type ProviderResource,
  type Resource,
  runtime,
  secret,
} from "@pulumi/pulumi";

/** The emitter adds this constant to the end of the compiled file. */
declare const settings: {
  readonly name: string;
  readonly options: { readonly version?: string; readonly pluginDownloadURL?: string };
  readonly parameterization?: Parameters<typeof runtime.registerPackage>[0];
};

type Values = Record<string, unknown>;

/** What the SDK does to one property before it is sent. */
interface Rules {
  readonly name: string;
  readonly required?: boolean;
  readonly secret?: boolean;
  /** It is sent as JSON text. */
  readonly json?: boolean;
  readonly const?: unknown;
  readonly default?: unknown;
  /** The variables that can give its default, and the type that they are read as. */
  readonly env?: readonly string[];
  readonly as?: keyof typeof parsers;
  /** They hold a list of that type. */
  readonly list?: boolean;
  /** The token of its type, if that is an object with defaults inside. */
  readonly object?: string;
}

/** A property with no rules is only its name. */
type Field = string | Rules;

interface Definition {
  readonly inputs: readonly Field[];
  readonly state?: readonly Field[];
  readonly outputs?: readonly string[];
  /** Inputs that Pulumi's runtime cannot carry. */
  readonly unusable?: readonly string[];
  readonly aliases?: string[];
  readonly additionalSecretOutputs?: string[];
  readonly replaceOnChanges?: string[];
}

/** The plugin's version, or "" if the schema had none. */
export function getVersion(): string {
  return settings.options.version ?? "";
}

/** The options that select this package's plugin. Merge a caller's options over them. */
export function resourceOptsDefaults(): { version?: string; pluginDownloadURL?: string } {
  return { ...settings.options };
}

/** The reference that a parameterized package passes with every resource and call. */
export function getPackage(): Promise<string> | undefined {
  return settings.parameterization && runtime.registerPackage(settings.parameterization);
}

/** @internal Defines a property that is worked out each time it is read. */
export function getter(target: object, name: string, get: () => unknown): void {
  Object.defineProperty(target, name, { enumerable: true, configurable: true, get });
}

/** @internal Exports a file's names without loading it. */
export function lazyLoad(target: object, names: readonly string[], load: () => Values): void {
  for (const name of names) getter(target, name, () => load()[name]);
}

const NUMBER = /^(?:[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|0x[\da-f]+|0o[0-7]+|0b[01]+)$/i;
const tidy = (text: string): string => text.trim().replace(/(?<=\d)_(?=\d)/g, "");

const parsers = {
  string: (text: string): string => text,
  boolean(text: string): boolean | undefined {
    if (/^(?:1|t|T|true|True|TRUE)$/.test(text.trim())) return true;
    return /^(?:0|f|F|false|False|FALSE)$/.test(text.trim()) ? false : undefined;
  },
  number(text: string): number | undefined {
    const number = Number(tidy(text));
    return NUMBER.test(tidy(text)) && Number.isFinite(number) ? number : undefined;
  },
  integer(text: string): number | undefined {
    const number = parsers.number(text);
    if (number === undefined || !Number.isInteger(number)) return undefined;
    // A long ID would lose its last digits.
    const isRounded = /^[+-]?\d+$/.test(tidy(text)) && BigInt(tidy(text)) !== BigInt(number);
    return isRounded ? undefined : number;
  },
};

/** A JSON array, or else items between semicolons. */
function parseList(text: string, type: keyof typeof parsers): unknown[] | undefined {
  const parse = parsers[type];
  const items =
    jsonArray(text)?.map((item) => (parse(String(item)) === item ? item : undefined)) ??
    text.split(";").map((item) => parse(item));
  return items.includes(undefined) ? undefined : items;
}

function jsonArray(text: string): unknown[] | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A variable that is empty, or cannot be read as the type, counts as unset. */
function fromEnvironment<T>(names: readonly string[], parse: (text: string) => T): T | undefined {
  for (const name of names) {
    const text = process.env[name];
    const value = typeof text === "string" && text !== "" ? parse(text) : undefined;
    if (value !== undefined) return value;
  }
  return undefined;
}

/** The first of these environment variables that is set and not empty. */
export function getEnv(...names: string[]): string | undefined {
  return fromEnvironment(names, parsers.string);
}

/** The first of these environment variables that holds a boolean. */
export function getEnvBoolean(...names: string[]): boolean | undefined {
  return fromEnvironment(names, parsers.boolean);
}

/** The first of these environment variables that holds a number. */
export function getEnvNumber(...names: string[]): number | undefined {
  return fromEnvironment(names, parsers.number);
}

const rulesOf = (field: Field): Rules => (typeof field === "string" ? { name: field } : field);
const isSet = (value: unknown): boolean => value !== undefined && value !== null;

/** A property named "constructor" is missing unless the caller set it. */
function read(object: unknown, name: string): unknown {
  if (!isSet(object)) return undefined;
  const isInherited = name in Object.prototype && !Object.hasOwn(object as Values, name);
  return isInherited ? undefined : (object as Values)[name];
}

function fill(rules: Rules, given: unknown): unknown {
  if (rules.const !== undefined) return rules.const;
  if (isSet(given)) return rules.object ? withDefaults(rules.object, given) : given;
  const { env = [], as = "string", list } = rules;
  const parse = (text: string): unknown => (list ? parseList(text, as) : parsers[as](text));
  return fromEnvironment(env, parse) ?? rules.default ?? given;
}

/**
 * @internal Fills in an object's defaults. It never makes an Output of a plain object, where one
 * unknown member would hide the others.
 */
export function withDefaults(token: string, value: unknown): unknown {
  const again = (resolved: unknown): unknown => withDefaults(token, resolved);
  if (typeof value !== "object" || value === null) return value;
  if (Output.isInstance(value)) return value.apply(again);
  if (value instanceof Promise) return value.then(again);
  const filled: Values = { ...value };
  for (const rules of require("./object-defaults.js")[token] as Rules[]) {
    const given = read(value, rules.name);
    const member = fill(rules, given);
    if (member === undefined) continue;
    assertUsable(rules.name !== "__proto__", rules.name);
    filled[rules.name] = rules.secret && member !== given ? secret(member) : member;
  }
  return filled;
}

function assertUsable(usable: boolean, name: string): void {
  if (!usable) throw new Error(`Pulumi's Node runtime cannot send a property named '${name}'`);
}

function collect(fields: readonly Field[], args: unknown, mayBeMissing = false): Values {
  const values: Values = {};
  for (const rules of fields.map(rulesOf)) {
    let value = fill(rules, read(args, rules.name));
    if (value === undefined && rules.required && !mayBeMissing) {
      throw new Error(`Missing required property '${rules.name}'`);
    }
    if (rules.name === "__proto__") {
      assertUsable(value === undefined, rules.name);
      continue;
    }
    if (rules.secret) value = isSet(value) ? secret(value) : undefined;
    if (rules.json && value !== undefined) {
      value = output(value).apply((resolved) => JSON.stringify(resolved));
    }
    values[rules.name] = value;
  }
  return values;
}

/** @internal What a resource's constructor sends. */
export function resourceInputs(
  definition: Definition,
  args: unknown,
  opts?: CustomResourceOptions,
): Values {
  for (const name of definition.unusable ?? []) assertUsable(read(args, name) === undefined, name);
  const fields = (opts?.id && definition.state) || definition.inputs;
  const inputs = collect(fields, args, Boolean(opts?.urn));
  // The runtime makes an Output for each key, so every output needs one.
  for (const name of definition.outputs ?? []) inputs[name] = read(inputs, name);
  return inputs;
}

/** @internal The caller's options, merged with those that the schema calls for. */
export function resourceOptions(
  { aliases, additionalSecretOutputs, replaceOnChanges }: Definition,
  opts?: CustomResourceOptions,
): CustomResourceOptions {
  return mergeOptions(mergeOptions(resourceOptsDefaults(), opts), {
    ...(aliases && { aliases: aliases.map((type) => ({ type })) }),
    ...(additionalSecretOutputs && { additionalSecretOutputs }),
    ...(replaceOnChanges && { replaceOnChanges }),
  });
}

/** @internal Asks whether a resource with this ID exists. */
export function exists(
  token: string,
  definition: Definition,
  id: Input<ID>,
  state: unknown,
  opts?: CustomResourceOptions,
): unknown {
  const { existsResource } = runtime as { existsResource?: (...args: unknown[]) => unknown };
  if (!existsResource) throw new Error("exists() needs @pulumi/pulumi 3.269 or later");
  const options = mergeOptions(resourceOptsDefaults(), opts);
  return existsResource(token, id, collect(definition.state ?? [], state), options, getPackage());
}

/** @internal Calls a function. */
export function invoke(
  how: `invoke${"" | "Single"}${"" | "Output"}`,
  token: string,
  args: unknown,
  fields: readonly Field[],
  opts?: InvokeOptions,
): unknown {
  const options = mergeOptions(resourceOptsDefaults(), opts);
  return runtime[how](token, collect(fields, args), options, getPackage());
}

/** @internal Calls a method. */
export function call(
  self: Resource,
  token: string,
  args: unknown,
  fields: readonly Field[],
): unknown {
  return runtime.call(token, { ...collect(fields, args), __self__: self }, self, getPackage());
}

/** @internal A result that is not an object arrives as the one entry of a map. */
export function onlyValue(result: Values): unknown {
  return Object.values(result)[0];
}

/** @internal Waits for a method's result that is declared plain. */
export async function plainResult(
  token: string,
  result: { promise(): Promise<unknown>; isKnown: Promise<boolean>; isSecret: Promise<boolean> },
): Promise<unknown> {
  const waits = [result.promise(), result.isKnown, result.isSecret];
  const [value, isKnown, isSecret] = await Promise.all(waits);
  if (isKnown && !isSecret) return value;
  const what = isKnown ? "a secret" : "an unknown";
  throw new Error(`The method ${token} gave ${what} value, but its result is declared plain`);
}

/** @internal Exports one of the package's configuration values. */
export function configGetter(target: object, name: string, field: Field): void {
  const rules = rulesOf(field);
  getter(target, name, () => {
    const config = new Config(settings.name);
    const given = rules.json ? config.getObject(rules.name) : config.get(rules.name);
    return fill({ ...rules, object: undefined }, given);
  });
}

type ResourceClass = new (name: string, args: undefined, opts: { urn: string }) => ProviderResource;

/** @internal Lets the runtime rebuild a reference to any of these resources, by token. */
export function register(entries: readonly [string, () => ResourceClass][]): void {
  const classes = new Map(entries);
  const { version } = settings.options as { version: string };
  const construct = (name: string, type: string, urn: string): ProviderResource => {
    const load = classes.get(type);
    if (!load) throw new Error(`unknown resource type ${type}`);
    return new (load())(name, undefined, { urn });
  };
  for (const token of classes.keys()) {
    const [pkg, module] = token.split(":") as [string, string];
    if (pkg === "pulumi" && module === "providers") {
      runtime.registerResourcePackage(settings.name, { version, constructProvider: construct });
    } else {
      runtime.registerResourceModule(pkg, module, { version, construct });
    }
  }
}
