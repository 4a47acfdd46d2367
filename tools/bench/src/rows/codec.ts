import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { GCProfiler, getHeapStatistics } from "node:v8";
import { decodeProperties, encodeProperties, propertiesToJson } from "@corbel/marshal";
import { equals, type Properties, secret, unknown, type Value } from "@corbel/values";
import { timeAsyncCalls, timeCalls } from "../measure.ts";
import type { Row, Sample, Side } from "../row.ts";

const URN = "urn:pulumi:dev::app::aws:ec2/vpc:Vpc::main";

/** A resource as providers see them: names, flags, tags, a few blocks and one secret. */
function smallResource(): Properties {
  const scalars = Array.from({ length: 25 }, (_, index): [string, Value] => [
    `${["name", "enabled", "timeoutSeconds", "roleArn", "description"][index % 5]}${index}`,
    [
      `web-${index}`,
      true,
      index * 30,
      `arn:aws:iam::123456789012:role/r${index}`,
      "Managed by Pulumi",
    ][index % 5] as Value,
  ]);
  return Object.fromEntries([
    ...scalars,
    ["password", secret("correct horse battery")],
    ["vpcId", unknown()],
    ["tags", { Name: "web", Environment: "production", Team: "platform" }],
    ["subnetIds", ["subnet-0a1b2c3d4e5f60718", "subnet-0a1b2c3d4e5f60719"]],
    ["ingress", [80, 443].map((port) => ({ port, protocol: "tcp", cidrBlocks: ["10.0.0.0/8"] }))],
  ]);
}

/** Rules of ten leaves each, a hundred to a property. One leaf in twenty is secret or unknown. */
function largeResource(leaves: number): Properties {
  const rule = (index: number): Value => ({
    name: `rule-${index}`,
    description: `Allows traffic from office number ${index}`,
    priority: index,
    enabled: index % 3 > 0,
    token: [secret(`token-${index}`), `t${index}`, unknown(), `t${index}`][index % 4] as Value,
    ports: [80, 8000 + index],
    source: { cidr: `10.${index % 256}.0.0/16`, owner: URN, note: index % 10 ? null : "Zürich" },
  });
  return Object.fromEntries(
    Array.from({ length: leaves / 1000 }, (_, group) => [
      `group${group}`,
      Array.from({ length: 100 }, (_, index) => rule(group * 100 + index)),
    ]),
  );
}

interface Codec {
  readonly encode: Side;
  readonly decode: Side;
}

function ourCodec(properties: Properties): Codec {
  const bytes = encodeProperties(properties);
  assert.ok(equals(decodeProperties(bytes), properties));
  return {
    encode: () => measure(() => encodeProperties(properties)),
    decode: () => measure(() => decodeProperties(bytes)),
  };
}

function measure(call: () => unknown): Sample {
  return { ...timeCalls(call), peakBytes: allocatedBy(call) };
}

/** What one call allocates, which bounds its peak: the heap's growth, plus what was collected. */
function allocatedBy(call: () => unknown): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  const result = call();
  let allocated = getHeapStatistics().used_heap_size - before;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    allocated += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  // A buffer's bytes lie outside the heap.
  return allocated + (result instanceof Uint8Array ? result.length : 0);
}

/** The calls that @pulumi/pulumi itself makes between a program's values and a request's bytes. */
async function pulumiCodec(properties: Properties): Promise<Codec> {
  const { runtime } = await import("@pulumi/pulumi");
  const { toPulumi } = await import("@corbel/marshal/pulumi");
  const besidePulumi = createRequire(import.meta.resolve("@pulumi/pulumi"));
  const { Struct } = besidePulumi("google-protobuf/google/protobuf/struct_pb");
  besidePulumi("./runtime/state").getStore().supportsSecrets = true;

  const inputs = toPulumi(properties) as Record<string, unknown>;
  const encode = async (): Promise<Uint8Array> =>
    Struct.fromJavaScript(await runtime.serializeProperties("bench", inputs)).serializeBinary();
  const bytes = encodeProperties(properties);
  const decode = (): object => runtime.deserializeProperties(Struct.deserializeBinary(bytes), true);
  assert.ok(equals(decodeProperties(await encode()), properties));
  assert.deepEqual(Struct.deserializeBinary(bytes).toJavaScript(), propertiesToJson(properties));
  assert.deepEqual(Object.keys(decode()).sort(), Object.keys(properties).sort());
  return { encode: () => timeAsyncCalls(encode), decode: () => timeCalls(decode) };
}

/** The limit: V8's own JSON functions, on the same document with its envelopes ready made. */
function jsonCodec(properties: Properties): Codec {
  const document = propertiesToJson(properties);
  const text = JSON.stringify(document);
  assert.deepEqual(JSON.parse(text), document);
  return {
    encode: () => timeCalls(() => JSON.stringify(document)),
    decode: () => timeCalls(() => JSON.parse(text)),
  };
}

interface Comparison {
  readonly id: string;
  readonly work: string;
  readonly peer: string;
  readonly goals: Readonly<Record<keyof Codec, number>>;
  properties(): Properties;
  peerCodec(properties: Properties): Codec | Promise<Codec>;
}

const LARGE = { work: "10,000 leaves, 5% marked", properties: () => largeResource(10_000) };
const PULUMI = { peer: "@pulumi/pulumi", peerCodec: pulumiCodec };

const comparisons: Comparison[] = [
  {
    id: "small",
    work: "a 30-property resource",
    properties: smallResource,
    ...PULUMI,
    goals: { encode: 1 / 10, decode: 1 / 5 },
  },
  { id: "large", ...LARGE, ...PULUMI, goals: { encode: 1 / 30, decode: 1 / 15 } },
  { id: "json", ...LARGE, peer: "JSON", peerCodec: jsonCodec, goals: { encode: 3, decode: 3 } },
  {
    id: "scaling",
    work: "100,000 leaves",
    properties: () => largeResource(100_000),
    peer: "ours on 10,000",
    peerCodec: () => ourCodec(LARGE.properties()),
    goals: { encode: 12, decode: 12 },
  },
];

export const rows: Row[] = comparisons.flatMap(({ id, work, peer, goals, properties, peerCodec }) =>
  (["encode", "decode"] as const).map((direction) => ({
    id: `codec-${id}-${direction}`,
    work: `${direction === "encode" ? "Encode" : "Decode"} ${work}`,
    peer,
    goal: { time: goals[direction], ...(id === "scaling" && { memory: goals[direction] }) },
    runs: 9,
    async prepare() {
      const given = properties();
      return { ours: ourCodec(given)[direction], peer: (await peerCodec(given))[direction] };
    },
  })),
);
