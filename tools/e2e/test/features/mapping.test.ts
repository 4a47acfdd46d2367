import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launchPlugin } from "@corbel-tools/plugin-client";
import { goProgram, terraformProvider } from "@corbel-tools/toolchain";
import { expect, onTestFinished, test } from "vitest";
import { buildPlugin, shapesBinary } from "../terraform/support.ts";

const PRIMITIVES = { string: "String", number: "Float", integer: "Int", boolean: "Bool" };

/** What `mapping-reader` should print, from the schema that the SDKs are made of. */
function outlinesOf(schema: any) {
  const object = (properties = {}): object =>
    Object.fromEntries(Object.entries(properties).map(([name, spec]) => [name, value(spec)]));
  function value({ type, $ref, items, additionalProperties }: any): unknown {
    if (items) return { "[]": value(items) };
    if (additionalProperties) return { "{}": value(additionalProperties) };
    if (!$ref) return PRIMITIVES[type];
    const name = $ref.replace(/^#\/types\/|^pulumi.json#\//, "");
    return schema.types[name]
      ? object(schema.types[name].properties)
      : name.replace("Any", "Dynamic");
  }
  const dataSources = Object.entries<any>(schema.functions).filter(([token]) =>
    token.includes(":get"),
  );
  return Object.fromEntries([
    ["config", object(schema.config.variables)],
    ...Object.entries<any>(schema.resources).map(([token, { properties }]) => [
      token,
      { id: "String", ...object(properties) },
    ]),
    ...dataSources.map(([token, { outputs }]) => [token, object(outputs.properties)]),
  ]);
}

const SHAPES = {
  name: "forms",
  config: { max_retries: { name: "tries", type: "integer" } },
  resources: {
    shapes_thing: {
      token: "forms:store/item:Item",
      fields: {
        source: { asset: { kind: "asset" } },
        old_note: { asset: { kind: "archive", as: "bytes" } },
        zones: { name: "zone", maxItemsOne: true },
        limits: { fields: { max_size: { name: "most" } } },
        pool: { fields: { disk_kind: { name: "disk" } } },
        step: { maxItemsOne: true, fields: { mount: { fields: { target: { name: "at" } } } } },
      },
    },
  },
  dataSources: { shapes_link: { fields: { full_url: { name: "address" } } } },
};

const TLS = { resources: { tls_cert_request: { fields: { subject: { maxItemsOne: true } } } } };

test.each([
  ["shapes", shapesBinary, SHAPES],
  ["tls", terraformProvider("tls"), TLS],
])(
  "upstream's Go code finds the names and shapes of %s in its mapping",
  async (name, binary, overrides) => {
    const built = await buildPlugin(binary, overrides);
    const schema = JSON.parse(readFileSync(join(built, "schema.json"), "utf8"));
    const plugin = await launchPlugin(join(built, `bin/pulumi-resource-${schema.name}`));
    onTestFinished(async () => void (await plugin.stop()));
    const key = "terraform";
    expect(await plugin.call("getMappings", { key })).toEqual({ providersList: [name] });
    const mapping = await plugin.call<any>("getMapping", { key, provider: name });
    expect(mapping.provider).toBe(name);

    const input = Buffer.from(mapping.data, "base64");
    const read = execFileSync(goProgram("mapping-reader"), { input, encoding: "utf8" });
    expect(JSON.parse(read)).toEqual(outlinesOf(schema));

    expect(await plugin.call("getMapping", { key: "tf" })).toEqual(mapping);
    expect(await plugin.call("getMappings", { key: "helm" })).toEqual({ providersList: [] });
    for (const query of [{ key: "helm" }, { key, provider: "other" }]) {
      expect(await plugin.call("getMapping", query)).toEqual({ provider: "", data: "" });
    }
  },
);
