// A bridged plugin over a Terraform provider that lives in memory, for the rules that need no binary.
import { tmpdir } from "node:os";
import {
  blockType,
  cty,
  decodeJson,
  encodeJson,
  mapMembers,
  toPlain,
  valueAt,
  valuesEqual,
} from "@corbel/cty";
import { DiagnosticError } from "@corbel/diagnostics";
import { bridgeConfig, bridgeResource } from "../../src/members.ts";
import { bridgeProvider } from "../../src/runtime/provider.ts";
import { attribute, blockOf, computed } from "./support.ts";

const [text, number, bool] = ["string", "number", "bool"].map((type) => attribute(type));

const thing = blockOf(
  {
    id: computed,
    path: text!,
    policy: text!,
    ttl: number!,
    bound: bool!,
    pool: text!,
    token: text!,
  },
  { rule: ["set", blockOf({ port: number!, open: bool!, weight: number! })] },
);

const settings = blockOf({ region: text!, retries: number! });

export const error = (message: string, ...path: any[]) => ({
  code: "tf-client/provider-error",
  severity: "error" as const,
  message,
  path,
});

/** How the provider behaves. Values are plain data in Terraform's names. */
export interface Habits {
  overrides?: any;
  /** The ID of the `count`th object. By default it is the object's `path`. */
  id?(object: any, count: number): string;
  /** For attributes at any depth. */
  defaults?: Record<string, any>;
  /** The attributes that keep their value when they are not set. */
  kept?: string[];
  /** The attributes whose change replaces. */
  replacing?: string[];
  /** Whether it is built on Terraform's older SDK. */
  legacy?: boolean;
  validate?(config: any): ReturnType<typeof error>[];
  /** Rewrites the policy that is stored. */
  normalise?(policy: string): string;
}

export function memoryPlugin(habits: Habits = {}) {
  const { overrides = {}, defaults = {}, replacing = [] } = habits;
  const type = blockType(thing);
  const objects = new Map<string, any>();
  const seen = { applied: [] as any[], warnings: [] as string[], settings: undefined as any };
  /**
   * What each coming apply does wrong: "half" makes the object and fails, "refuse" only fails, and
   * "pretend" also reports its plan as the state, as legacy providers do.
   */
  const faults: string[] = [];
  const stateOf = (object: any) => object && { value: decodeJson(JSON.stringify(object), type) };
  const idOf = (state: any) => toPlain(valueAt(state.value, ["id"])) as string;
  const withDefaults = (value: any): any =>
    mapMembers(value, (member, key) =>
      member.kind === "null" && key in defaults ? cty.bool(defaults[key]) : withDefaults(member),
    );

  const resource = {
    validate: async (config: any) => habits.validate?.(toPlain(config)) ?? [],
    async plan(config: any, prior: any) {
      const withId = (id: any) =>
        mapMembers(withDefaults(config), (one, key) => (key === "id" ? id : one));
      const inPlace = mapMembers(
        withId(prior ? valueAt(prior.value, ["id"]) : cty.unknown),
        (one, key) =>
          prior && one.kind === "null" && habits.kept?.includes(key as string)
            ? valueAt(prior.value, [key])
            : one,
      );
      const replacePaths = replacing
        .map((key) => [key])
        .filter(
          (path) => prior && !valuesEqual(valueAt(prior.value, path), valueAt(inPlace, path)),
        );
      const change = replacePaths.length > 0 ? "replace" : "update";
      const action = !prior ? "create" : valuesEqual(prior.value, inPlace) ? "none" : change;
      const planned = { value: action === "replace" ? withId(cty.unknown) : inPlace };
      return { action, config, prior, planned, inPlace, replacePaths, legacy: habits.legacy };
    },
    async apply({ action, planned, prior }: any, { onUnplanned }: any) {
      if (action === "none") return prior;
      const object: any = toPlain(planned.value);
      seen.applied.push({ ...object });
      const fault = faults.shift();
      const failure = (state?: object) =>
        Object.assign(new DiagnosticError(error(`It went wrong: ${fault}`)), {
          name: "ApplyError",
          state,
        });
      if (fault === "refuse") throw failure(prior);
      if (fault === "pretend") throw failure(planned);
      object.id ??= habits.id?.(object, seen.applied.length) ?? object.path;
      const policy = object.policy && habits.normalise?.(object.policy);
      if (policy && policy !== object.policy) onUnplanned(["policy"]);
      objects.set(object.id, { ...object, policy: policy ?? object.policy });
      if (fault === "half") throw failure(stateOf(objects.get(object.id)));
      return stateOf(objects.get(object.id));
    },
    destroy: async (state: any) => void objects.delete(idOf(state)),
    read: async (state: any) => stateOf(objects.get(idOf(state))),
    import: async (id: string) => stateOf(objects.get(id)),
    store: ({ value }: any) => ({ version: 0, json: encodeJson(value, type) }),
    upgrade: async ({ json }: any) => ({ value: decodeJson(json, type) }),
  };
  const terraform = {
    folder: tmpdir(),
    resource: async () => resource,
    conceal() {},
    async configure(config: any) {
      seen.settings = toPlain(config);
    },
  };
  const identity = { name: "acme", prefix: "acme" };
  const member = bridgeResource("acme_thing", { version: 0, block: thing }, identity, {
    resources: { acme_thing: overrides },
  });
  const plugin = {
    config: bridgeConfig({ version: 0, block: settings }, identity, {
      config: { region: { forceNew: true } },
    }),
    resource: () => member,
    resourceNamed: () => member,
  };
  const provider: any = bridgeProvider(plugin as any, Promise.resolve(terraform as any), {});
  const context = {
    signal: new AbortController().signal,
    log: { warn: (message: string) => seen.warnings.push(message) },
    conceal() {},
  };
  const call = (method: string, request: object): Promise<any> =>
    provider[method](method === "configure" ? request : { ignoreChanges: [], ...request }, context);
  /** Creates a thing, and gives it as later requests describe it. */
  const create = async (inputs: object) => ({
    ...(await call("create", { inputs })),
    inputs,
    oldInputs: inputs,
  });
  return { call, create, objects, faults, seen };
}
