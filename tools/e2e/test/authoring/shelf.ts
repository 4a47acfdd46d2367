import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { definePackage, t } from "@corbel/provider";

/**
 * A provider whose objects are files in a folder. Version 2 removes a setting, changes the type of
 * `ports`, adds a default, and renames `Crate` to `Box`.
 */
export function shelf(version: 1 | 2) {
  const isFirst = version === 1;
  const pkg = definePackage({
    name: "shelf",
    version: `${version}.0.0`,
    config: {
      folder: t.string(),
      login: t.string().optional(),
      limits: t
        .object("Limits", { size: t.integer(), ...(isFirst && { legacy: t.integer() }) })
        .optional(),
      mode: t.enum("Mode", ["fast", "safe"]).optional(),
      ...(isFirst && { legacy: t.string().optional() }),
    },
    configure: ({ config }) => ({
      write(file: string, contents: object): { id: string } {
        writeFileSync(join(config.folder, file), JSON.stringify(contents));
        return { id: file };
      },
      read(file: string) {
        const path = join(config.folder, file);
        return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
      },
      remove: (file: string) => rmSync(join(config.folder, file), { force: true }),
    }),
  });

  /** Every change replaces a note. Its read may give all of it, leave the text out, or be missing. */
  const note = (name: string, readable?: "all" | "part") =>
    pkg.resource(name, {
      inputs: { file: t.string(), text: t.string() },
      create: ({ inputs: { file, text }, client }) => client.write(file, { text }),
      delete: ({ id, client }) => client.remove(id),
      read:
        readable &&
        (({ id, client }) => {
          const found = client.read(id);
          return found && { inputs: { file: id, ...(readable === "all" && found) } };
        }),
    });

  const Doomed = pkg.resource("Doomed", {
    inputs: { fate: t.string() },
    async create({ name, inputs: { fate }, client, checkpoint }) {
      if (fate === "refuse") throw new Error("refused");
      checkpoint(client.write(name, {}));
      if (fate === "fail") throw new Error("never ready");
      if (fate === "reject") void Promise.reject(new Error("nobody listens"));
      else process.kill(process.pid, fate);
      return new Promise<never>(() => {});
    },
    delete: ({ id, client }) => client.remove(id),
  });

  const Stubborn = pkg.resource("Stubborn", {
    inputs: {},
    create({ name, client, checkpoint }) {
      checkpoint(client.write(name, {}));
      throw new Error("never ready");
    },
    update() {
      throw new Error("still not ready");
    },
    delete: ({ id, client }) => client.remove(id),
  });

  const Crate = pkg.resource(isFirst ? "Crate" : "Box", {
    aliases: isFirst ? [] : ["Crate"],
    inputs: {
      file: t.string().replaceOnChanges(),
      ports: (isFirst ? t.string() : t.array(t.integer())).optional(),
      sealed: t.boolean().default(true),
      ttl: t.integer().optional(),
      ...(!isFirst && { tier: t.string().default("free") }),
    },
    outputs: { servedBy: t.integer() },
    check: ({ inputs }) => (inputs.ttl === 0 ? [{ property: "ttl", reason: "At least 1." }] : []),
    create: ({ inputs: { file, sealed }, client }) => ({
      ...client.write(file, { sealed }),
      outputs: { servedBy: version },
    }),
    read({ id, client }) {
      const found = client.read(id);
      return found && { inputs: { file: id, ...found }, outputs: { servedBy: version } };
    },
    update: ({ id, inputs: { sealed }, client }) =>
      void client.write(id, { sealed, updatedBy: version }),
    delete: ({ id, client }) => client.remove(id),
  });

  const Rack = pkg.component("Rack", {
    inputs: { slots: t.array(t.object("Slot", { width: t.integer() })) },
    construct() {},
  });

  const notes = [note("Note", "all"), note("TerseNote", "part"), note("BlindNote")];
  return pkg.provider([...notes, Doomed, Stubborn, Crate, Rack]);
}
