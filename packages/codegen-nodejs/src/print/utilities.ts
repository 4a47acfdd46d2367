import type { GeneratedFile } from "@corbel/codegen";
import type { Package } from "@corbel/schema";
import { HEADER, script } from "./syntax.ts";

/** What every SDK does at run time. Generated classes and functions pass it their fields. */
export function printUtilities(pkg: Package): GeneratedFile[] {
  const parameterized = pkg.parameterization ?? pkg.extensionParameterization;
  const settings = {
    name: pkg.name,
    options: { version: pkg.version, pluginDownloadURL: pkg.pluginDownloadURL || undefined },
    parameterization: parameterized && {
      baseProviderName: parameterized.baseProvider.name,
      baseProviderVersion: parameterized.baseProvider.version,
      baseProviderDownloadUrl: pkg.pluginDownloadURL ?? "",
      packageName: pkg.name,
      packageVersion: pkg.version,
      base64Parameter: parameterized.parameter ?? "",
      extension: pkg.parameterization ? undefined : true,
    },
  };
  const body = `\nconst settings = ${JSON.stringify(settings, null, 2)};\n${CODE}`;
  return [
    { path: "utilities.d.ts", contents: HEADER + DECLARATIONS },
    script("utilities", ["pulumi"], body),
  ];
}

/** Only what hand-written overlays may use. */
const DECLARATIONS = `
/** The first of these environment variables that is set and not empty. */
export declare function getEnv(...names: string[]): string | undefined;
export declare function getEnvBoolean(...names: string[]): boolean | undefined;
export declare function getEnvNumber(...names: string[]): number | undefined;
/** The plugin's version, or "" if the schema had none. */
export declare function getVersion(): string;
/** The options that select this package's plugin. Merge a caller's options over them. */
export declare function resourceOptsDefaults(): { version?: string; pluginDownloadURL?: string };
/** The reference that a parameterized package passes with every resource and call. */
export declare function getPackage(): Promise<string> | undefined;
`;

const CODE = `
exports.getVersion = () => settings.options.version ?? "";
exports.resourceOptsDefaults = () => ({ ...settings.options });
exports.getPackage = () =>
  settings.parameterization && pulumi.runtime.registerPackage(settings.parameterization);

exports.getter = (target, name, get) => {
  Object.defineProperty(target, name, { enumerable: true, configurable: true, get });
};

exports.lazyLoad = (target, names, load) => {
  for (const name of names) exports.getter(target, name, () => load()[name]);
};

const parsers = {
  string: (text) => text,
  number: (text) => (text.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined),
  boolean(text) {
    if (/^(?:1|t|T|true|True|TRUE)$/.test(text)) return true;
    return /^(?:0|f|F|false|False|FALSE)$/.test(text) ? false : undefined;
  },
};

// A variable that is empty, or cannot be read as the type, counts as unset.
function fromEnvironment(names, type) {
  for (const name of names) {
    const text = process.env[name];
    const value = typeof text === "string" && text !== "" ? parsers[type](text) : undefined;
    if (value !== undefined) return value;
  }
  return undefined;
}

exports.getEnv = (...names) => fromEnvironment(names, "string");
exports.getEnvBoolean = (...names) => fromEnvironment(names, "boolean");
exports.getEnvNumber = (...names) => fromEnvironment(names, "number");

// A field is a property's name, or an object with its name and its rules.
const rulesOf = (field) => (typeof field === "string" ? { name: field } : field);
const isSet = (value) => value !== undefined && value !== null;

// A property named "constructor" is missing unless the caller set it.
function read(object, name) {
  if (!isSet(object)) return undefined;
  const inherited = name in Object.prototype && !Object.prototype.hasOwnProperty.call(object, name);
  return inherited ? undefined : object[name];
}

function fill(rules, given) {
  if (rules.const !== undefined) return rules.const;
  if (isSet(given)) return rules.object ? exports.withDefaults(rules.object, given) : given;
  return fromEnvironment(rules.env ?? [], rules.as) ?? rules.default ?? given;
}

// It never makes an Output of a plain object, where one unknown member would hide the others.
exports.withDefaults = (token, value) => {
  const again = (resolved) => exports.withDefaults(token, resolved);
  if (typeof value !== "object" || value === null) return value;
  if (pulumi.Output.isInstance(value)) return value.apply(again);
  if (value instanceof Promise) return value.then(again);
  const filled = { ...value };
  for (const rules of require("./object-defaults.js")[token]) {
    const given = read(value, rules.name);
    const member = fill(rules, given);
    if (member === undefined) continue;
    assertUsable(rules.name !== "__proto__", rules.name);
    filled[rules.name] = rules.secret && !isSet(given) ? pulumi.secret(member) : member;
  }
  return filled;
};

function assertUsable(usable, name) {
  if (!usable) throw new Error(\`Pulumi's Node runtime cannot send a property named '\${name}'\`);
}

function collect(fields, args, mayBeMissing) {
  const values = {};
  for (const rules of fields.map(rulesOf)) {
    let value = fill(rules, read(args, rules.name));
    if (value === undefined && rules.required && !mayBeMissing) {
      throw new Error(\`Missing required property '\${rules.name}'\`);
    }
    if (rules.name === "__proto__") {
      assertUsable(value === undefined, rules.name);
      continue;
    }
    if (rules.secret) value = isSet(value) ? pulumi.secret(value) : undefined;
    if (rules.json && value !== undefined) {
      value = pulumi.output(value).apply((resolved) => JSON.stringify(resolved));
    }
    values[rules.name] = value;
  }
  return values;
}

exports.resourceInputs = (definition, args, opts) => {
  for (const name of definition.unusable ?? []) assertUsable(read(args, name) === undefined, name);
  const fields = (opts?.id && definition.state) || definition.inputs;
  const inputs = collect(fields, args, opts?.urn);
  // The runtime makes an Output for each key, so every output needs one.
  for (const name of definition.outputs ?? []) inputs[name] = read(inputs, name);
  return inputs;
};

exports.resourceOptions = ({ aliases, additionalSecretOutputs, replaceOnChanges }, opts) =>
  pulumi.mergeOptions(pulumi.mergeOptions(exports.resourceOptsDefaults(), opts), {
    ...(aliases && { aliases: aliases.map((type) => ({ type })) }),
    ...(additionalSecretOutputs && { additionalSecretOutputs }),
    ...(replaceOnChanges && { replaceOnChanges }),
  });

exports.exists = (token, definition, id, state, opts) => {
  if (!pulumi.runtime.existsResource) throw new Error("exists() needs @pulumi/pulumi 3.269 or later");
  const options = pulumi.mergeOptions(exports.resourceOptsDefaults(), opts);
  const known = collect(definition.state, state);
  return pulumi.runtime.existsResource(token, id, known, options, exports.getPackage());
};

exports.invoke = (how, token, args, fields, opts) => {
  const options = pulumi.mergeOptions(exports.resourceOptsDefaults(), opts);
  return pulumi.runtime[how](token, collect(fields, args), options, exports.getPackage());
};

exports.call = (self, token, args, fields) => {
  const inputs = { ...collect(fields, args), __self__: self };
  return pulumi.runtime.call(token, inputs, self, exports.getPackage());
};

exports.onlyValue = (result) => Object.values(result)[0];

exports.plainResult = async (token, output) => {
  const waits = [output.promise(), output.isKnown, output.isSecret];
  const [value, isKnown, isSecret] = await Promise.all(waits);
  if (isKnown && !isSecret) return value;
  const what = isKnown ? "a secret" : "an unknown";
  throw new Error(\`The method \${token} gave \${what} value, but its result is declared plain\`);
};

exports.configGetter = (target, name, field) => {
  const rules = rulesOf(field);
  exports.getter(target, name, () => {
    const config = new pulumi.Config(settings.name);
    const given = rules.json ? config.getObject(rules.name) : config.get(rules.name);
    return fill({ ...rules, object: undefined }, given);
  });
};

exports.register = (entries) => {
  const classes = new Map(entries);
  const { version } = settings.options;
  const construct = (name, type, urn) => {
    if (!classes.has(type)) throw new Error(\`unknown resource type \${type}\`);
    return new (classes.get(type)())(name, undefined, { urn });
  };
  for (const token of classes.keys()) {
    const [pkg, module] = token.split(":");
    if (pkg === "pulumi" && module === "providers") {
      const resourcePackage = { version, constructProvider: construct };
      pulumi.runtime.registerResourcePackage(settings.name, resourcePackage);
    } else {
      pulumi.runtime.registerResourceModule(pkg, module, { version, construct });
    }
  }
};
`;
