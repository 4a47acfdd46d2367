// The laws about `dependsOn`, on the path that a Construct takes: from the engine's message,
// through `componentOptions` and `construct`, to what the component and its child register.
import { create } from "@bufbuild/protobuf";
import {
  encodeProperties,
  propertiesFromJson,
  propertiesToJson,
  propertyDependencies,
} from "@corbel/marshal";
import { propertiesFromPulumi } from "@corbel/marshal/pulumi";
import { assertDependsOnOnlyOrders, wireProperties } from "@corbel/testkit";
import * as pulumi from "@pulumi/pulumi";
import { expect, test, vi } from "vitest";
import { ConstructCallSchema } from "../../src/gen/host_pb.ts";
import { EngineLink } from "../../src/host/engine-link.ts";
import { createService } from "../../src/host/service.ts";
import { t } from "../../src/index.ts";
import { newPackage, sessionOf } from "./support.ts";

/** What each registration waits for, by the resource's name. */
const waits = new Map<string, string[]>();

// The real deployment, with Pulumi's mock monitor in the place of the engine's.
vi.mock(import("../../src/host/pulumi-runtime.ts"), async (original) => {
  const runtime = await original();
  const deploymentOf: typeof runtime.deploymentOf = (request, engine) => (work, redact) =>
    runtime.deploymentOf(request, engine)(async () => {
      const mocks = { newResource: () => ({ id: "id", state: {} }), call: () => ({}) };
      await pulumi.runtime.setMocks(mocks, "p", "s", true);
      const monitor: any = pulumi.runtime.getMonitor();
      const register = monitor.registerResource.bind(monitor);
      monitor.registerResource = (registration, reply) => {
        waits.set(registration.getName(), registration.getDependenciesList());
        return register(registration, reply);
      };
      monitor.close = () => {};
      return work();
    }, redact);
  return { ...runtime, deploymentOf };
});

async function construct(fields, properties, listed, dependsOn) {
  const pkg = newPackage();
  const seen: any = {};
  const Site = pkg.component("Site", {
    inputs: fields,
    async construct({ inputs, self }) {
      new pulumi.CustomResource("other:index:Child", "child", {}, { parent: self });
      seen.inputs = inputs;
      seen.properties = propertiesToJson(await propertiesFromPulumi(inputs));
    },
  });
  const service = createService(sessionOf(pkg.provider([Site])), new EngineLink());
  await service.configure({ secrets: true, resourceReferences: true } as never);
  waits.clear();
  await service.construct(
    create(ConstructCallSchema, {
      type: Site.token,
      name: "site",
      preview: true,
      inputs: encodeProperties(properties),
      inputDependencies: [...listed].map(([property, urns]) => ({ property, list: { urns } })),
      dependsOn,
    }),
  );
  return seen;
}

test.each([
  ["every entry", () => true],
  ["no empty entries", ([, urns]) => urns.length > 0],
])("from a sender of %s, dependsOn only orders", (_name, isSent) =>
  assertDependsOnOnlyOrders(
    async ({ properties: document, dependsOn }) => {
      const given = Object.values(propertiesFromJson(document));
      const properties = Object.fromEntries(given.map((value, index) => [`input${index}`, value]));
      const fields = Object.fromEntries(
        Object.keys(properties).map((key) => [key, t.any().optional()]),
      );
      const listed = [...propertyDependencies(properties, { references: false })].filter(isSent);
      const seen = await construct(fields, properties, listed, dependsOn);
      return { properties: seen.properties, dependencies: waits.get("site")! };
    },
    { properties: wireProperties({ byteStrings: false, typedUnknowns: false, assets: false }) },
  ),
);

const urnOf = (name) => `urn:pulumi:s::p::other:index:Thing::${name}`;
const fields = { tier: t.enum("Tier", ["free", "pro"]).plain(), size: t.integer() };
const given = { tier: "pro", size: 2 };

test("with an empty map, dependsOn goes to the component and to no argument", async () => {
  const { inputs } = await construct(fields, given, [], [urnOf("first")]);
  expect(inputs).toEqual(given);
  expect(Object.fromEntries(waits)).toEqual({ site: [urnOf("first")], child: [] });
});

test("a plain argument's own dependency orders the children too", async () => {
  const listed = [["tier", [urnOf("plan")]]];
  const { inputs } = await construct(fields, given, listed, [urnOf("first")]);
  expect(inputs).toEqual(given);
  expect(waits.get("site")!.sort()).toEqual([urnOf("first"), urnOf("plan")]);
  expect(waits.get("child")).toEqual([urnOf("plan")]);
});
