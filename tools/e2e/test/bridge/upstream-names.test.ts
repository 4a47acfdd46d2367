import { createRequire } from "node:module";
import { join } from "node:path";
import { bridgePackage } from "@corbel/tf-bridge";
import { startProvider } from "@corbel/tf-client";
import { offlineEnvironment, terraformProvider, toolchain } from "@corbel-tools/toolchain";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { documentedOverrides } from "./support.ts";
import { providerForUpstream, upstreamSchema } from "./upstream.ts";

async function schemasOf(binary: string) {
  const provider = await startProvider(binary, { env: { ...process.env, ...offlineEnvironment } });
  return provider.schemas().finally(() => provider.close());
}

/** What SDKs' public names and types come from, for resources, data sources and nested types. */
function surface(schema: any) {
  const members = Object.entries<any>({
    ...schema.resources,
    ...schema.functions,
    ...schema.types,
  });
  return Object.fromEntries(
    members
      .filter(([token, spec]) => !token.startsWith("pulumi:") && !spec.multiArgumentInputs)
      // Upstream has no ephemeral resources.
      .filter(([token]) => !/:ephemeral/i.test(token))
      .map(([token, spec]) => {
        const { properties = {}, required = [] } = spec.outputs ?? spec;
        // Upstream declares an `id` on every data source, even one that never returns it.
        const isReal = (name: string) => !spec.outputs || name !== "id";
        return [
          token,
          {
            outputs: shapes(properties, isReal),
            requiredOutputs: required.filter(isReal).sort(),
            inputs: shapes(spec.inputs?.properties ?? spec.inputProperties ?? {}),
            requiredInputs: (spec.inputs?.required ?? spec.requiredInputs ?? []).sort(),
          },
        ];
      }),
  );
}

function shapes(properties: object, keep = (_name: string) => true) {
  const keys = ["type", "$ref", "items", "additionalProperties", "secret"];
  return Object.entries(properties)
    .filter(([name]) => keep(name))
    .map(([name, spec]) => `${name} ${decodeURIComponent(JSON.stringify(spec, keys))}`)
    .sort();
}

test.each([
  "random",
  "tls",
  "local",
  "time",
  "archive",
  "cloudinit",
  "postgresql",
  "restapi",
] as const)("%s has the tokens, names and shapes of upstream's dynamic bridge", async (name) => {
  const binary = terraformProvider(name);
  const schemas = await schemasOf(binary);
  const theirs = surface(await upstreamSchema(providerForUpstream(name)));
  expect(Object.keys(theirs).length).toBeGreaterThan(1);
  expect(surface(bridgePackage({ binary, schemas }).schema)).toEqual(theirs);
});

test("one override gives the tokens of the hand-mapped random package", async () => {
  const published = createRequire(join(toolchain.publishedSdks, "index.js"))("@pulumi/random");
  const tokens = Object.keys(published).flatMap((name) =>
    name.startsWith("Random") ? [published[name].__pulumiType] : [],
  );
  const binary = terraformProvider("random");
  const overrides = parse(documentedOverrides("RandomPassword"));
  const { schema } = bridgePackage({ binary, schemas: await schemasOf(binary), overrides });
  expect(Object.keys(schema.resources!).sort()).toEqual(tokens.sort());
});
