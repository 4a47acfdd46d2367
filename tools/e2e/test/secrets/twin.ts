// An authored provider that behaves as the Terraform provider `shapes` does, secrets and all.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { definePackage, t } from "@corbel/provider";
import { blunder } from "./blunders.ts";

const pkg = definePackage({
  name: "twin",
  version: "1.0.0",
  config: { folder: t.string(), apiKey: t.string().secret().optional() },
});

const Thing = pkg.resource("Thing", {
  inputs: {
    namePrefix: t.string().replaceOnChanges(),
    password: t.string().secret().optional(),
    mode: t.string().optional(),
    tags: t.map(t.string()).optional(),
  },
  outputs: { name: t.string(), url: t.string(), serial: t.integer() },
  check: async ({ inputs }) => {
    await blunder(`${inputs.mode}`, `${inputs.password}`);
    return [];
  },
  create({ inputs: { namePrefix, password = "", mode = "auto", tags }, config }) {
    const name = `${namePrefix}generated`;
    if (existsSync(join(config.folder, `${name}.fault`))) {
      throw new Error(`Refused: Nothing was done with ${password} ${mode}`);
    }
    writeFileSync(join(config.folder, `${name}.thing`), JSON.stringify({ tags }));
    const url = `shapes://${password}@host/?key=${config.apiKey ?? ""}`;
    return { id: `thing-${name}`, outputs: { name, url, serial: 1 } };
  },
  read: ({ state, config }) => ({
    inputs: JSON.parse(readFileSync(join(config.folder, `${state!.name}.thing`), "utf8")),
  }),
  update: ({ state }) => ({ outputs: { serial: state.serial + 1 } }),
  delete: ({ state, config }) => rmSync(join(config.folder, `${state.name}.thing`)),
});

const getLink = pkg.function("getLink", {
  inputs: { hostName: t.string() },
  outputs: { fullUrl: t.string() },
  invoke: ({ inputs }) => ({ fullUrl: `shapes://${inputs.hostName}` }),
});

export default pkg.provider([Thing, getLink]);
