import { formatPropertyPath } from "@corbel/values";
import { internalsOf } from "../../src/authoring/definition.ts";
import { Session } from "../../src/host/session.ts";
import { definePackage, t } from "../../src/index.ts";
import { testProvider } from "../../src/testing.ts";

export const newPackage = (options = {}) =>
  definePackage({ name: "acme", version: "1.0.0", ...options });

/** One resource, whose handlers note each call. */
export async function serveThing(options: any = {}) {
  const calls: [string, any][] = [];
  const noting = (name, handler) =>
    handler && ((request) => calls.push([name, request]) && handler(request));
  const pkg = newPackage();
  const definition = pkg.provider([
    pkg.resource("Thing", {
      inputs: { size: t.integer().optional() },
      ...options,
      create: noting("create", options.create ?? (() => ({ id: "id-1" }))),
      update: noting("update", options.update),
      delete: noting("delete", options.delete ?? (() => {})),
    }),
  ]);
  const provider = await testProvider(definition);
  const thing: any = provider.resource("acme:index:Thing", "my");
  return { definition, provider, thing, calls, called: () => calls.map(([name]) => name) };
}

/** A resource whose `read` gives whatever `live.inputs` holds. */
export async function serveLive(inputs, options = {}) {
  const live: any = { inputs: {} };
  const read = (request) => {
    live.request = request;
    return { inputs: live.inputs, outputs: live.outputs };
  };
  const served = await serveThing({ inputs, read, update() {}, ...options });
  const plan = async (given) => {
    const { action, changes } = await served.thing.preview(given);
    return [action, ...changes.map(({ kind, path }) => `${kind} ${formatPropertyPath(path)}`)];
  };
  return { ...served, live, plan };
}

/** For requests that the test kit does not make. */
export const sessionOf = (definition) => new Session(internalsOf(definition).implement(), () => {});

export const request = {
  type: "acme:index:Thing",
  name: "my",
  urn: "urn:pulumi:test::test::acme:index:Thing::my",
  id: "id-1",
  state: {},
  oldInputs: {},
  ignoreChanges: [],
  randomSeed: new Uint8Array([1]),
};
