import { createRequire } from "node:module";

/** Pulumi's generated classes have a method per field, so they are used by name. */
type Generated = Record<string, (...args: unknown[]) => unknown>;
export type MessageClass = (new () => Generated) & Record<string, unknown>;
export type Fields = Record<string, unknown>;

const require = createRequire(import.meta.url);
const fromPulumi = createRequire(require.resolve("@pulumi/pulumi"));
const { Struct } = fromPulumi("google-protobuf/google/protobuf/struct_pb.js");

/** One of the modules under `@pulumi/pulumi/proto`, such as `provider_pb`. */
export function protoModule<Module = Record<string, MessageClass>>(name: string): Module {
  return fromPulumi(`./proto/${name}.js`);
}

/**
 * A message from fields named as in Pulumi's .proto files, in camel case. A plain object becomes a
 * `Struct`, or a map where the field is one; for a nested message, call this again.
 */
export function message(Class: MessageClass, fields: Fields): Generated {
  const result = new Class();
  const methods = new Map(Object.keys(Class.prototype).map((name) => [name.toLowerCase(), name]));
  for (const [key, value] of Object.entries(fields)) {
    const method = (pattern: string) =>
      result[methods.get(pattern.replace("*", key.toLowerCase())) ?? ""]?.bind(result);
    const map = method("get*map")?.() as Map<string, unknown> | undefined;
    const set = method("set*") ?? method("set*list");
    if (map) for (const entry of Object.entries(value as Fields)) map.set(...entry);
    else if (set) set(value?.constructor === Object ? Struct.fromJavaScript(value) : value);
    else throw new Error(`The message has no field ${key}.`);
  }
  return result;
}

/** A message as plain data, with Pulumi's generated keys (`failuresList`) and each `Struct` as JSON. */
export function plain(reply: Generated): Fields {
  const fields = reply.toObject?.() as Fields;
  for (const key of Object.keys(fields)) {
    const name = key.replace(/^pb_/, "");
    const value = reply[`get${name[0]?.toUpperCase()}${name.slice(1)}`]?.();
    if (value instanceof Struct) fields[name] = (value as Generated).toJavaScript?.();
  }
  return fields;
}
