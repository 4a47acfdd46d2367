import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { definePackage, t } from "@corbel/provider";

/** A provider that keeps lockers in files. Version 2 renames the input `pin` to `code`. */
export function vault(version: 1 | 2) {
  const pkg = definePackage({
    name: "vault",
    version: `${version}.0.0`,
    config: {
      folder: t.string(),
      token: t.string().secret().env("VAULT_TEST_TOKEN"),
      limits: t.object("Limits", { size: t.integer() }).default({ size: 10 }),
    },
    configure: ({ config, log }) => {
      log.info(`signing in with ${config.token}`);
      return (id: string) => join(config.folder, id);
    },
  });

  const Locker = pkg.resource("Locker", {
    inputs: {
      name: t.string().replaceOnChanges(),
      [version === 1 ? "pin" : "code"]: t.string().secret().optional(),
      size: t.integer().default(1),
      labels: t.map(t.string()).optional(),
      jam: t.boolean().optional(),
    },
    outputs: { key: t.string().secret() },
    autoName: "name",
    migrations: version === 1 ? [] : [({ pin, ...rest }) => ({ ...rest, code: pin })],
    create({ inputs, client, log, checkpoint }) {
      const made = { id: inputs.name, outputs: { key: `hunter-key-${inputs.name}` } };
      writeFileSync(client(made.id), JSON.stringify({ size: inputs.size }), { flag: "wx" });
      checkpoint(made);
      log.info(`made ${JSON.stringify(inputs)}`);
      console.log(inputs);
      if (inputs.jam) throw new Error(`jammed by ${made.outputs.key}`);
      return made;
    },
    read({ id, client }) {
      if (!existsSync(client(id))) return undefined;
      const { size } = JSON.parse(readFileSync(client(id), "utf8"));
      return { inputs: { name: id, size }, outputs: { key: `hunter-key-${id}` } };
    },
    update: ({ id, inputs: { size }, client }) =>
      writeFileSync(client(id), JSON.stringify({ size })),
    delete: ({ id, client }) => rmSync(client(id)),
  });

  const Seal = pkg.resource("Seal", {
    inputs: { note: t.string() },
    create({ name, client, checkpoint }) {
      checkpoint({ id: name });
      if (existsSync(client("jam"))) throw new Error("jammed");
      return { id: name };
    },
  });

  const Room = pkg.component("Room", {
    inputs: { like: t.resource<InstanceType<typeof Locker>>(Locker.token).plain().optional() },
    outputs: { owner: t.string(), key: t.string().optional() },
    async construct({ name, inputs, self, pulumi }) {
      await new Promise((resolve) => setTimeout(resolve, 20));
      const owner = new pulumi.Config("app").require("owner");
      const { key } = new Locker(
        name,
        { labels: { owner }, size: inputs.like?.size },
        { parent: self },
      );
      return { owner, key };
    },
  });

  const greet = Room.method("greet", {
    inputs: { greeting: t.string() },
    outputs: { text: t.string() },
    call: ({ self, inputs, pulumi }) => ({
      text: pulumi.interpolate`${inputs.greeting}, ${self.owner}`,
    }),
  });

  const getLimit = pkg.function("getLimit", {
    outputs: { size: t.integer() },
    invoke: ({ config }) => config.limits,
  });

  return pkg.provider([Locker, Seal, Room, greet, getLimit]);
}
