"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.getVersion = getVersion;
exports.resourceOptsDefaults = resourceOptsDefaults;
exports.getPackage = getPackage;
exports.getter = getter;
exports.lazyLoad = lazyLoad;
exports.getEnv = getEnv;
exports.getEnvBoolean = getEnvBoolean;
exports.getEnvNumber = getEnvNumber;
exports.withDefaults = withDefaults;
exports.resourceInputs = resourceInputs;
exports.resourceOptions = resourceOptions;
exports.exists = exists;
exports.invoke = invoke;
exports.call = call;
exports.onlyValue = onlyValue;
exports.plainResult = plainResult;
exports.configGetter = configGetter;
exports.register = register;
const pulumi_1 = require("@pulumi/pulumi");
/** The plugin's version, or "" if the schema had none. */
function getVersion() {
    return settings.options.version ?? "";
}
/** The options that select this package's plugin. Merge a caller's options over them. */
function resourceOptsDefaults() {
    return { ...settings.options };
}
/** The reference that a parameterized package passes with every resource and call. */
function getPackage() {
    return settings.parameterization && pulumi_1.runtime.registerPackage(settings.parameterization);
}
/** @internal Defines a property that is worked out each time it is read. */
function getter(target, name, get) {
    Object.defineProperty(target, name, { enumerable: true, configurable: true, get });
}
/** @internal Exports a file's names without loading it. */
function lazyLoad(target, names, load) {
    for (const name of names)
        getter(target, name, () => load()[name]);
}
const NUMBER = /^(?:[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|0x[\da-f]+|0o[0-7]+|0b[01]+)$/i;
const tidy = (text) => text.trim().replace(/(?<=\d)_(?=\d)/g, "");
const parsers = {
    string: (text) => text,
    boolean(text) {
        if (/^(?:1|t|T|true|True|TRUE)$/.test(text.trim()))
            return true;
        return /^(?:0|f|F|false|False|FALSE)$/.test(text.trim()) ? false : undefined;
    },
    number(text) {
        const number = Number(tidy(text));
        return NUMBER.test(tidy(text)) && Number.isFinite(number) ? number : undefined;
    },
    integer(text) {
        const number = parsers.number(text);
        if (number === undefined || !Number.isInteger(number))
            return undefined;
        // A long ID would lose its last digits.
        const isRounded = /^[+-]?\d+$/.test(tidy(text)) && BigInt(tidy(text)) !== BigInt(number);
        return isRounded ? undefined : number;
    },
};
/** A JSON array, or else items between semicolons. */
function parseList(text, type) {
    const parse = parsers[type];
    const items = jsonArray(text)?.map((item) => (parse(String(item)) === item ? item : undefined)) ??
        text.split(";").map((item) => parse(item));
    return items.includes(undefined) ? undefined : items;
}
function jsonArray(text) {
    try {
        const value = JSON.parse(text);
        return Array.isArray(value) ? value : undefined;
    }
    catch {
        return undefined;
    }
}
/** A variable that is empty, or cannot be read as the type, counts as unset. */
function fromEnvironment(names, parse) {
    for (const name of names) {
        const text = process.env[name];
        const value = typeof text === "string" && text !== "" ? parse(text) : undefined;
        if (value !== undefined)
            return value;
    }
    return undefined;
}
/** The first of these environment variables that is set and not empty. */
function getEnv(...names) {
    return fromEnvironment(names, parsers.string);
}
/** The first of these environment variables that holds a boolean. */
function getEnvBoolean(...names) {
    return fromEnvironment(names, parsers.boolean);
}
/** The first of these environment variables that holds a number. */
function getEnvNumber(...names) {
    return fromEnvironment(names, parsers.number);
}
const rulesOf = (field) => (typeof field === "string" ? { name: field } : field);
const isSet = (value) => value !== undefined && value !== null;
/** A property named "constructor" is missing unless the caller set it. */
function read(object, name) {
    if (!isSet(object))
        return undefined;
    const isInherited = name in Object.prototype && !Object.hasOwn(object, name);
    return isInherited ? undefined : object[name];
}
function fill(rules, given) {
    if (rules.const !== undefined)
        return rules.const;
    if (isSet(given))
        return rules.object ? withDefaults(rules.object, given) : given;
    const { env = [], as = "string", list } = rules;
    const parse = (text) => (list ? parseList(text, as) : parsers[as](text));
    return fromEnvironment(env, parse) ?? rules.default ?? given;
}
/**
 * @internal Fills in an object's defaults. It never makes an Output of a plain object, where one
 * unknown member would hide the others.
 */
function withDefaults(token, value) {
    const again = (resolved) => withDefaults(token, resolved);
    if (typeof value !== "object" || value === null)
        return value;
    if (pulumi_1.Output.isInstance(value))
        return value.apply(again);
    if (value instanceof Promise)
        return value.then(again);
    const filled = { ...value };
    for (const rules of require("./object-defaults.js")[token]) {
        const given = read(value, rules.name);
        const member = fill(rules, given);
        if (member === undefined)
            continue;
        assertUsable(rules.name !== "__proto__", rules.name);
        filled[rules.name] = rules.secret && member !== given ? (0, pulumi_1.secret)(member) : member;
    }
    return filled;
}
function assertUsable(usable, name) {
    if (!usable)
        throw new Error(`Pulumi's Node runtime cannot send a property named '${name}'`);
}
function collect(fields, args, mayBeMissing = false) {
    const values = {};
    for (const rules of fields.map(rulesOf)) {
        let value = fill(rules, read(args, rules.name));
        if (value === undefined && rules.required && !mayBeMissing) {
            throw new Error(`Missing required property '${rules.name}'`);
        }
        if (rules.name === "__proto__") {
            assertUsable(value === undefined, rules.name);
            continue;
        }
        if (rules.secret)
            value = isSet(value) ? (0, pulumi_1.secret)(value) : undefined;
        if (rules.json && value !== undefined) {
            value = (0, pulumi_1.output)(value).apply((resolved) => JSON.stringify(resolved));
        }
        values[rules.name] = value;
    }
    return values;
}
/** @internal What a resource's constructor sends. */
function resourceInputs(definition, args, opts) {
    for (const name of definition.unusable ?? [])
        assertUsable(read(args, name) === undefined, name);
    const fields = (opts?.id && definition.state) || definition.inputs;
    const inputs = collect(fields, args, Boolean(opts?.urn));
    // The runtime makes an Output for each key, so every output needs one.
    for (const name of definition.outputs ?? [])
        inputs[name] = read(inputs, name);
    return inputs;
}
/** @internal The caller's options, merged with those that the schema calls for. */
function resourceOptions({ aliases, additionalSecretOutputs, replaceOnChanges }, opts) {
    return (0, pulumi_1.mergeOptions)((0, pulumi_1.mergeOptions)(resourceOptsDefaults(), opts), {
        ...(aliases && { aliases: aliases.map((type) => ({ type })) }),
        ...(additionalSecretOutputs && { additionalSecretOutputs }),
        ...(replaceOnChanges && { replaceOnChanges }),
    });
}
/** @internal Asks whether a resource with this ID exists. */
function exists(token, definition, id, state, opts) {
    const { existsResource } = pulumi_1.runtime;
    if (!existsResource)
        throw new Error("exists() needs @pulumi/pulumi 3.269 or later");
    const options = (0, pulumi_1.mergeOptions)(resourceOptsDefaults(), opts);
    return existsResource(token, id, collect(definition.state ?? [], state), options, getPackage());
}
/** @internal Calls a function. */
function invoke(how, token, args, fields, opts) {
    const options = (0, pulumi_1.mergeOptions)(resourceOptsDefaults(), opts);
    return pulumi_1.runtime[how](token, collect(fields, args), options, getPackage());
}
/** @internal Calls a method. */
function call(self, token, args, fields) {
    return pulumi_1.runtime.call(token, { ...collect(fields, args), __self__: self }, self, getPackage());
}
/** @internal A result that is not an object arrives as the one entry of a map. */
function onlyValue(result) {
    return Object.values(result)[0];
}
/** @internal Waits for a method's result that is declared plain. */
async function plainResult(token, result) {
    const waits = [result.promise(), result.isKnown, result.isSecret];
    const [value, isKnown, isSecret] = await Promise.all(waits);
    if (isKnown && !isSecret)
        return value;
    const what = isKnown ? "a secret" : "an unknown";
    throw new Error(`The method ${token} gave ${what} value, but its result is declared plain`);
}
/** @internal Exports one of the package's configuration values. */
function configGetter(target, name, field) {
    const rules = rulesOf(field);
    getter(target, name, () => {
        const config = new pulumi_1.Config(settings.name);
        const given = rules.json ? config.getObject(rules.name) : config.get(rules.name);
        return fill({ ...rules, object: undefined }, given);
    });
}
/** @internal Lets the runtime rebuild a reference to any of these resources, by token. */
function register(entries) {
    const classes = new Map(entries);
    const { version } = settings.options;
    const construct = (name, type, urn) => {
        const load = classes.get(type);
        if (!load)
            throw new Error(`unknown resource type ${type}`);
        return new (load())(name, undefined, { urn });
    };
    for (const token of classes.keys()) {
        const [pkg, module] = token.split(":");
        if (pkg === "pulumi" && module === "providers") {
            pulumi_1.runtime.registerResourcePackage(settings.name, { version, constructProvider: construct });
        }
        else {
            pulumi_1.runtime.registerResourceModule(pkg, module, { version, construct });
        }
    }
}
