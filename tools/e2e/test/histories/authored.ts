import { definePackage, t } from "@corbel/provider";

/** A provider for the depot. Version 2 adds `tier`, with a default, and renames a slot's `minutes`. */
export function authored(version: 1 | 2) {
  const pkg = definePackage({
    name: "authored",
    version: `${version}.0.0`,
    config: { endpoint: t.string() },
    configure:
      ({ config }) =>
      async (method: string, path: string, signal: AbortSignal, body?: object): Promise<any> => {
        const headers = { "plugin-pid": String(process.pid) };
        const request = { method, headers, signal, body: JSON.stringify(body) };
        const response = await fetch(config.endpoint + path, request);
        const reply = await response.json();
        if (response.ok) return reply;
        if (response.status === 404 && method !== "PATCH") return undefined;
        const error = new Error(`the service answered ${response.status}`);
        if (response.status !== 418) throw error;
        Promise.reject(error);
        return new Promise(() => {});
      },
  });
  const Rule = t.object("Rule", { port: t.integer(), note: t.string().optional() });

  function resource(name: string) {
    const isSlot = name === "Slot";
    const url = (id: string) => `/${isSlot ? "slots" : "items"}/${id}`;
    const isRenamed = isSlot && version === 2;
    const minutes = isRenamed ? "lifetime" : "minutes";
    const toBody = ({ [minutes]: lifetime, ...inputs }: any) => ({
      ...{ size: 0, policy: "", rules: [], manifest: null },
      ...inputs,
      minutes: lifetime,
    });

    return pkg.resource(name, {
      inputs: {
        owner: t.string(),
        ...(isSlot && { path: t.string().replaceOnChanges() }),
        zone: t.string().replaceOnChanges(),
        key: t.string().secret().optional().replaceOnChanges(),
        enabled: t.boolean().default(true),
        size: t.integer().optional(),
        [minutes]: t.integer(),
        policy: t.string().optional(),
        rules: t.array(Rule).optional(),
        manifest: t.any().optional(),
        ...(version === 2 && { tier: t.string().default("basic") }),
      },
      outputs: { token: t.string() },
      migrations: isRenamed ? [({ minutes, ...rest }) => ({ ...rest, lifetime: minutes })] : [],

      check: ({ inputs: { size = 1 } }) =>
        size < 1 ? [{ property: "size", reason: "It must be at least 1." }] : [],
      diff: ({ changes, inputs, oldInputs }) =>
        changes.filter(
          ({ path }) =>
            path[0] !== "policy" || compact(inputs.policy) !== compact(oldInputs.policy),
        ),

      async create({ inputs, client, checkpoint, signal }) {
        const { id, token } = isSlot
          ? await client("PUT", url(inputs.path!), signal, toBody(inputs))
          : await client("POST", "/items", signal, toBody(inputs));
        checkpoint({ id, outputs: { token } });
        await client("GET", `${url(id)}/ready`, signal);
        return { id, outputs: { token } };
      },
      async read({ id, state, client, signal }) {
        const found = await client("GET", url(id), signal);
        if (!found) return undefined;
        const rules = found.rules.map(({ port, note }: any) => ({ port, note: note || undefined }));
        const inputs = {
          owner: found.owner,
          ...(isSlot && { path: found.path }),
          zone: found.zone,
          enabled: found.enabled,
          // An import gets the service's zero, which `check` refuses.
          size: state ? found.size || undefined : found.size,
          [minutes]: found.minutes,
          policy: found.policy || undefined,
          rules: rules.length > 0 ? rules : undefined,
          manifest: found.manifest ?? undefined,
          ...(version === 2 && { tier: found.tier }),
        };
        return { inputs, outputs: { token: found.token } };
      },
      async update({ id, inputs, client, checkpoint, signal }) {
        const { token } = await client("PATCH", url(id), signal, toBody(inputs));
        checkpoint({ outputs: { token } });
        await client("GET", `${url(id)}/ready`, signal);
      },
      async delete({ id, client, signal }) {
        await client("DELETE", url(id), signal);
      },
    });
  }

  return pkg.provider(["Item", "Slot", "Crate"].map(resource));
}

function compact(json: string | undefined): string | undefined {
  return json && JSON.stringify(JSON.parse(json));
}
