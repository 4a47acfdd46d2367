import {
  assertKeepsDependencies,
  assertKeepsSecrets,
  assertOnlyAffectedLeavesAreOutputs,
  assertRoundTrips,
  assertUnregisteredIsOneOutput,
  propertyRuns,
  urn,
  wireProperties,
} from "@corbel/testkit";
import {
  asset,
  byteString,
  containsSecret,
  containsUnknown,
  dependenciesOf,
  equals,
  isMarked,
  mark,
  type Properties,
  removeMarks,
  resourceReference,
  secret,
  unknown,
  unmark,
  type Value,
  walk,
} from "@corbel/values";
import * as pulumi from "@pulumi/pulumi";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import {
  decodeProperties,
  encodeProperties,
  propertiesFromJson,
  propertiesToJson,
  propertyDependencies,
} from "../src/index.ts";
import { fromPulumi, propertiesFromPulumi, toOutput, toPulumi } from "../src/pulumi.ts";
import { described, refusal, requireAsPulumi, Struct, sdkKeys } from "./support.ts";

const { runtime } = pulumi;
const isOutput = (node: unknown) => pulumi.Output.isInstance(node);
const dependencies = ["urn:a"];
/** What Node has no form for. */
const inNode = { byteStrings: false, typedUnknowns: false };

class Thing extends pulumi.CustomResource {
  constructor(name: string, options?: pulumi.CustomResourceOptions) {
    super("test:known:Thing", name, {}, options);
  }
}

beforeAll(async () => {
  await runtime.setMocks(
    {
      newResource: ({ name }) => ({ id: name === "pending" ? undefined : `${name}-id`, state: {} }),
      call: () => ({}),
    },
    "project",
    "stack",
    true,
  );
  requireAsPulumi("./runtime/state").getStore().supportsOutputValues = true;
  runtime.registerResourceModule("test", "known", {
    version: "1.0.0",
    construct: (name, _type, urn) => new Thing(name, { urn }),
  });
});

describe("to Outputs and back", () => {
  const properties = wireProperties(inNode);
  const options = { properties, numRuns: propertyRuns(40) };
  const copy = (document: any) => toPulumi(propertiesFromJson(document));
  const copyWhole = (document: any) =>
    Object.fromEntries(
      Object.entries(propertiesFromJson(document)).map(([key, value]) => [key, toOutput(value)]),
    );
  const back = async (args: any) => propertiesToJson(await propertiesFromPulumi(args));

  test("only the affected leaves become Outputs", () =>
    assertOnlyAffectedLeavesAreOutputs({ copy, isOutput }));

  test("toOutput makes one", () => assertUnregisteredIsOneOutput({ copy: copyWhole, isOutput }));

  test("is the identity, where no mark is inside another", () =>
    assertRoundTrips((document) => back(copy(document)), {
      properties: properties.map((document) =>
        propertiesToJson(hoisted(propertiesFromJson(document))),
      ),
    }));

  test.each(Object.entries({ toPulumi: copy, toOutput: copyWhole }))(
    "%s loses no secret or dependency",
    async (_, convert) => {
      await assertKeepsSecrets((document) => back(convert(document)), options);
      await assertKeepsDependencies(
        async (document) => ({ properties: await back(convert(document)), dependencies: [] }),
        options,
      );
    },
  );

  test("an Output knows the known parts of a partly unknown value", async () => {
    const tags: any = toOutput({ foo: "bar", hello: secret(unknown()) });
    expect(await fromPulumi([tags.foo, tags.hello])).toEqual([secret("bar"), secret(unknown())]);
    expect(await fromPulumi(tags.apply(() => "ran"))).toEqual(secret(unknown()));
  });

  test("a byte string arrives as text, or not at all", () => {
    expect(toPulumi(byteString(Buffer.from("é")))).toBe("é");
    expect(
      refusal(() => toPulumi({ a: secret({ hunter2: byteString(Buffer.of(255)) }) })),
    ).toMatchObject({
      code: "bytes-not-accepted",
      path: ["a"],
    });
  });
});

describe("fromPulumi", () => {
  test("awaits promises and takes what programs pass", async () => {
    class Args {
      size = 5n;
      gone = undefined;
    }
    const input = {
      later: Promise.resolve([Promise.resolve(1), undefined]),
      args: new Args(),
      empty: pulumi.secret(undefined),
      ours: secret(asset({ hash: "h" })),
      copied: pulumi.output(new pulumi.asset.StringAsset(Promise.resolve(""))),
    };
    expect(await fromPulumi(input)).toEqual({
      later: [1, null],
      args: { size: 5 },
      empty: secret(null),
      ours: input.ours,
      copied: asset({ text: "" }),
    });
  });

  test("refuses what the SDK would turn into {}", async () => {
    const cycle: any = {};
    cycle.self = Promise.resolve(cycle);
    const refused = (input: unknown) => fromPulumi({ a: [input] }).then(() => "taken", described);
    for (const input of [new Date(0), new Map(), Buffer.of(1), () => {}]) {
      expect(await refused(input)).toMatchObject({ code: "unsupported-value", path: ["a", 0] });
    }
    expect(await refused(2n ** 64n)).toMatchObject({ code: "unsafe-integer" });
    expect(await refused(cycle)).toMatchObject({ code: "cycle", path: ["a", 0, "self"] });
    expect(await refused(pulumi.secret(1).apply(() => ({ hunter2: new Date(0) })))).toMatchObject({
      path: ["a", 0],
    });
  });

  test("passes a rejection on", async () => {
    await expect(fromPulumi({ a: Promise.reject(new Error("no")) })).rejects.toThrow("no");
  });
});

describe("resources", () => {
  test("become references, and a component's Output depends on its children", async () => {
    const parent = new pulumi.ComponentResource("test:known:Group", "group");
    const [child, pending] = [new Thing("child", { parent }), new Thing("pending")];
    const { value: urns }: any = removeMarks(
      await fromPulumi([parent.urn, child.urn, pending.urn]),
    );
    expect(await fromPulumi([parent, child, pending, parent.urn])).toEqual([
      resourceReference({ urn: urns[0] }),
      resourceReference({ urn: urns[1], id: "child-id" }),
      resourceReference({ urn: urns[2], id: unknown() }),
      mark(urns[0], { dependencies: [urns[1]] }),
    ]);
  });

  test("a reference to a registered type gets its class", async () => {
    const reference = await fromPulumi(new Thing("made"));
    const resource = toPulumi(reference) as Thing;
    expect(resource).toBeInstanceOf(Thing);
    expect(unmark(await fromPulumi(resource.id)).value).toBe("made-id");
  });

  test("a stand-in for a provider can be used as one", async () => {
    const urn = "urn:pulumi:stack::project::a:b:C$pulumi:providers:aws::main";
    const provider = toPulumi(resourceReference({ urn, id: "1" })) as pulumi.ProviderResource;
    expect(await pulumi.ProviderResource.register(provider)).toBe(`${urn}::1`);
  });
});

describe("against the SDK's serializer", () => {
  const constraints = { ...inNode, keys: sdkKeys };
  const serialize = async (inputs: any, keepOutputValues: boolean) => {
    const [json, resources] = await runtime.serializePropertiesReturnDeps("test", inputs, {
      keepOutputValues,
    });
    return {
      properties: decodeProperties(Struct.fromJavaScript(json).serializeBinary()),
      resources,
    };
  };

  /** Inputs made only with the SDK's public functions. */
  const { inputs } = fc.letrec<{ inputs: Record<string, unknown>; input: unknown }>((tie) => ({
    inputs: fc.array(fc.tuple(sdkKeys, tie("input")), { maxLength: 3 }).map(Object.fromEntries),
    input: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(fc.constantFrom(null, true, 1.5, -0), fc.string()),
      fc.nat(1).map((kind) => (kind ? pulumi.output(pulumi.unknown) : undefined)),
      fc
        .string()
        .map((text) => new pulumi.asset.AssetArchive({ a: new pulumi.asset.StringAsset(text) })),
      fc.array(tie("input"), { maxLength: 3 }),
      tie("inputs"),
      tie("input").map((input) => Promise.resolve(input)),
      tie("input").map((input) => pulumi.secret(input)),
      fc
        .tuple(urn(), tie("input"))
        .map(([urn, input]) =>
          new pulumi.DependencyResource(urn).urn.apply(() => pulumi.output(input)),
        ),
    ),
  }));

  test("we read a program's inputs as it does, with the same dependency map", () =>
    fc.assert(
      fc.asyncProperty(inputs, async (inputs) => {
        const ours = await propertiesFromPulumi(inputs);
        const theirs = await serialize(inputs, true);
        expect(asTheSdkSends(ours)).toEqual(theirs.properties);
        const urns = await Promise.all(
          [...theirs.resources].map(async ([key, set]) => [
            key,
            dependenciesOf(await fromPulumi([...set])),
          ]),
        );
        expect([...propertyDependencies(ours)]).toEqual(urns);
      }),
    ));

  test("it sends our Outputs, assets and stand-ins as the values that they came from", () =>
    fc.assert(
      fc.asyncProperty(wireProperties(constraints), async (document) => {
        const properties = hoisted(propertiesFromJson(document));
        const sent = (await serialize(toPulumi(properties), true)).properties;
        expect(equals(sent, asTheSdkSends(properties))).toBe(true);
      }),
    ));

  test("it reads our bytes, moving secrets up to the property", () =>
    fc.assert(
      fc.asyncProperty(
        wireProperties({ ...constraints, resourceReferences: false, assets: false }),
        async (document) => {
          const properties = propertiesFromJson(document);
          const bytes = encodeProperties(properties, { outputValues: false });
          const read = runtime.deserializeProperties(Struct.deserializeBinary(bytes), true);
          expect(Object.keys(read).sort()).toEqual(Object.keys(properties).sort());
          for (const [key, value] of Object.entries(properties)) {
            expect(Boolean(runtime.isRpcSecret(read[key]))).toBe(containsSecret(value));
            expect(await fromPulumi(withoutEnvelopes(read[key]))).toEqual(removeMarks(value).value);
          }
        },
      ),
    ));

  test("it reads our output values as the Outputs that we would make", () =>
    fc.assert(
      fc.asyncProperty(
        wireProperties({ ...constraints, resourceReferences: false, assets: false }),
        async (document) => {
          // The SDK makes an Output only of an output value, so each mark gets a dependency.
          const properties = walk(hoisted(propertiesFromJson(document)), (node, _path, descend) =>
            isMarked(node) ? mark(node, { dependencies }) : descend(node),
          ) as Properties;
          const read = runtime.deserializeProperties(
            Struct.deserializeBinary(encodeProperties(properties)),
            true,
          );
          expect(await propertiesFromPulumi(read)).toEqual(properties);
        },
      ),
    ));
});

/** Each mark inside another moved up to it, since Outputs do not nest. */
function hoisted(properties: Properties): Properties {
  return walk(properties, (node, _path, descend) => {
    if (!isMarked(node)) return descend(node);
    const { value, marks } = removeMarks(node);
    return marks.reduce<Value>(mark, value);
  }) as Properties;
}

/** The SDK hides all of a partly unknown Output, and makes any other depend on the resources in it. */
function asTheSdkSends(properties: Properties): Value {
  return walk(properties, (node, _path, descend) => {
    if (!isMarked(node)) return descend(node);
    return containsUnknown(node)
      ? mark(unknown(), node)
      : mark(node, { dependencies: dependenciesOf(node) });
  });
}

/** The SDK leaves some secret envelopes inside others. */
function withoutEnvelopes(value: any): unknown {
  if (runtime.isRpcSecret(value)) return withoutEnvelopes(value.value);
  if (typeof value !== "object" || value === null || pulumi.isUnknown(value)) return value;
  if (Array.isArray(value)) return value.map(withoutEnvelopes);
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, withoutEnvelopes(member)]),
  );
}
