import { once } from "node:events";
import { secret, unknown } from "@corbel/values";
import { message, protoModule } from "@corbel-tools/plugin-client";
import { status } from "@grpc/grpc-js";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { MissingConfigError, PartialStateError } from "../../src/host.ts";
import { detailOf, logRecorder, sealed, serve, UNKNOWN, URN } from "./support.ts";

const pb = protoModule<any>("provider_pb");
const recorded = (error) => detailOf(error, "provider_pb", "ErrorResourceInitFailed");

describe("start-up", () => {
  test("Handshake and Configure agree, and the schema needs neither", async () => {
    const { call } = await serve({});
    expect(await call("getSchema")).toEqual({ schema: '{"name":"demo"}' });
    expect(await call("getPluginInfo")).toEqual({ version: "1.2.3" });
    const flags = { supportsAutonamingConfiguration: true };
    expect(await call("handshake")).toMatchObject({
      ...flags,
      acceptSecrets: true,
      acceptResources: true,
      acceptOutputs: true,
    });
    expect(await call("configure")).toEqual({
      ...flags,
      acceptsecrets: true,
      acceptresources: true,
      acceptoutputs: true,
      supportspreview: true,
    });
  });

  test("a missing handler is UNIMPLEMENTED, and a missing mapping is empty", async () => {
    const { call, failure } = await serve({});
    for (const method of ["checkConfig", "diffConfig", "diff", "parameterize", "list"]) {
      expect((await failure(method)).code).toBe(status.UNIMPLEMENTED);
    }
    expect(await call("getMappings", { key: "terraform" })).toEqual({ providersList: [] });
    expect((await call("getMapping", { key: "terraform" })).provider).toBe("");
  });

  test("Parameterize takes arguments or a stored value", async () => {
    const { call } = await serve({
      parameterize: (request) =>
        "args" in request
          ? { name: request.args[0]!, version: "1.0.0" }
          : { name: Buffer.from(request.value).toString(), version: request.version },
    });
    const args = message(pb.ParameterizeRequest.ParametersArgs, { args: ["x"] });
    expect(await call("parameterize", { args })).toEqual({ name: "x", version: "1.0.0" });
    const value = message(pb.ParameterizeRequest.ParametersValue, {
      version: "2.0.0",
      value: Buffer.from("y"),
    });
    expect(await call("parameterize", { value })).toEqual({ name: "y", version: "2.0.0" });
  });

  test("missing config is named in the detail", async () => {
    const keys = [{ name: "demo:token", description: "The API token." }];
    const { failure } = await serve({
      configure: () => Promise.reject(new MissingConfigError(keys)),
    });
    expect(
      detailOf(await failure("configure"), "provider_pb", "ConfigureErrorMissingKeys"),
    ).toEqual({ missingkeysList: keys });
  });

  test("after Attach, logs go to the new engine", async () => {
    const { call, logs } = await serve({ delete: (_request, { log }) => log.warn("careful") });
    const next = await logRecorder();
    await call("attach", { address: next.address });
    await call("delete", { urn: URN });
    expect(logs).toEqual([]);
    expect(next.logs).toMatchObject([{ severity: 2, message: "careful", urn: URN }]);
  });
});

describe("resources", () => {
  test("Check gets every field, and reports paths as the engine reads them", async () => {
    let seen;
    const { call } = await serve({
      check(request) {
        seen = request;
        return { inputs: request.inputs, failures: [{ path: ["tags", "a.b", 0], reason: "no" }] };
      },
    });
    const autonaming = message(pb.CheckRequest.AutonamingOptions, { proposedName: "p", mode: 1 });
    const reply = await call("check", {
      urn: URN,
      olds: { a: 1 },
      news: { a: UNKNOWN },
      randomSeed: Buffer.from([7]),
      autonaming,
    });
    expect(seen).toMatchObject({
      type: "demo:index:Thing",
      name: "a::b",
      oldInputs: { a: 1 },
      autonaming: { mode: "enforce", proposedName: "p" },
    });
    expect([...seen.randomSeed]).toEqual([7]);
    expect(reply).toEqual({
      inputs: { a: UNKNOWN },
      failuresList: [{ property: 'tags["a.b"][0]', reason: "no" }],
    });
  });

  test("a diff's summary agrees with its details", async () => {
    const changes = [
      { path: ["tags", "x"], kind: "add" },
      { path: ["tags", "y"], kind: "delete", againstInputs: true },
      { path: ["__proto__"], kind: "update", replace: true },
    ] as const;
    const { call } = await serve({ diff: ({ id }) => ({ changes: id ? changes : [] }) });
    const reply = await call("diff", { id: "1" });
    expect(reply).toMatchObject({
      changes: 2,
      diffsList: ["tags", "__proto__"],
      replacesList: ["__proto__"],
      hasdetaileddiff: true,
    });
    expect(reply.detaileddiffMap).toEqual(
      expect.arrayContaining([
        ["tags.x", { kind: pb.PropertyDiff.Kind.ADD, inputdiff: false }],
        ["tags.y", { kind: pb.PropertyDiff.Kind.DELETE, inputdiff: true }],
      ]),
    );
    expect((await call("diff")).changes).toBe(pb.DiffResponse.DiffChanges.DIFF_NONE);
  });

  test("a message far above gRPC's default limit goes both ways", async () => {
    const { call } = await serve({ create: ({ inputs }) => ({ id: "1", state: inputs }) });
    const { properties } = await call("create", { properties: { text: "x".repeat(5_000_000) } });
    expect(properties.text).toHaveLength(5_000_000);
  });

  test("Read reports a missing resource with an empty id, and only then", async () => {
    const { call } = await serve({
      read: ({ id }) => (id === "gone" ? undefined : { id: "", state: {} }),
    });
    expect((await call("read", { id: "gone" })).id).toBe("");
    expect((await call("read", { id: "here" })).id).toBe("here");
  });

  test("an error whose detail cannot be sent is still answered", async () => {
    const state: any = { when: new Date() };
    const { failure } = await serve({
      delete: () => Promise.reject(new PartialStateError("no", { id: "1", state })),
    });
    expect((await failure("delete")).details).toContain("Date");
  });

  test("Cancel and a timeout abort the signal", async () => {
    let started;
    const { call, failure } = await serve({
      async delete(_request, { signal }) {
        started?.();
        await once(signal, "abort");
        throw signal.reason;
      },
    });
    expect((await failure("delete", { timeout: 0.01 })).details).toBe("Timed out after 0.01 s.");
    started = () => call("cancel");
    expect((await failure("delete")).details).toMatch(/cancelled/);
  });
});

describe("a resource that exists is recorded", () => {
  test("after a partial failure, with its secrets and inputs", async () => {
    const { failure } = await serve({
      create() {
        throw new PartialStateError("hunter2 is weak", {
          id: "7",
          state: { password: "hunter2", later: unknown() },
        });
      },
    });
    const error = await failure("create", { properties: { password: sealed("hunter2") } });
    expect(recorded(error)).toMatchObject({
      id: "7",
      properties: { password: sealed("hunter2"), later: null },
      inputs: { password: sealed("hunter2") },
      reasonsList: ["[secret] is weak"],
    });
  });

  test.each([
    ["an unknown", unknown()],
    ["a Date", new Date()],
    ["a lone surrogate", "\ud800"],
  ])("when its state holds %s", async (_name, bad: any) => {
    const { failure } = await serve({ create: () => ({ id: "7", state: { good: 1, bad } }) });
    const error = await failure("create", { properties: { size: 2 } });
    expect(error.details).toContain("bad");
    expect(recorded(error)).toMatchObject({
      id: "7",
      properties: { good: 1 },
      inputs: { size: 2 },
    });
  });

  test("when the client for its log message cannot start", async () => {
    const stderr = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => stderr.mockRestore());
    const { call } = await serve({
      create(_request, { log }) {
        log.info("made");
        return { id: "7", state: {} };
      },
    });
    // gRPC throws on a target that it cannot parse.
    await call("attach", { address: "\n" });
    expect(await call("create")).toMatchObject({ id: "7" });
    expect(stderr).toHaveBeenCalledWith("info: made");
  });

  test("when its state holds a cycle", async () => {
    const bad: any = {};
    bad.self = bad;
    const { failure } = await serve({ create: () => ({ id: "7", state: { good: 1, bad } }) });
    expect(recorded(await failure("create"))).toMatchObject({ id: "7", properties: { good: 1 } });
  });

  test("but a preview may have unknowns and no id", async () => {
    const { call, failure } = await serve({ create: () => ({ id: "", state: { a: unknown() } }) });
    expect((await call("create", { preview: true })).properties).toEqual({ a: UNKNOWN });
    expect((await failure("create", { urn: URN })).details).toBe(
      "Creating demo:index:Thing gave no id.",
    );
  });
});

describe("secrets", () => {
  const inputs = { db: { password: sealed("hunter2"), user: "ann" } };
  const bare = { db: { password: "hunter2", user: "ann" } };

  test("stay on whatever shares their path", async () => {
    const { call } = await serve({
      check: () => ({ inputs: bare }),
      create: () => ({ id: "1", state: bare }),
      update: () => ({ state: bare }),
      read: () => ({ id: "1", state: bare, inputs: bare }),
      invoke: () => ({ result: bare }),
    });
    expect((await call("check", { news: inputs })).inputs).toEqual(inputs);
    expect((await call("create", { properties: inputs })).properties).toEqual(inputs);
    expect((await call("update", { news: inputs })).properties).toEqual(inputs);
    expect((await call("read", { properties: inputs })).properties).toEqual(inputs);
    expect((await call("read", { inputs })).inputs).toEqual(inputs);
    expect((await call("invoke", { args: inputs })).return).toEqual(inputs);
  });

  test("are kept out of errors, failures and logs, whether from inputs, config or the handler", async () => {
    const text = "hunter2, config-token, made-here";
    const hidden = "[secret], [secret], [secret]";
    const { call, failure, logs } = await serve({
      check(_request, { conceal }) {
        conceal(secret("made-here"));
        return { inputs: {}, failures: [{ path: [], reason: text }] };
      },
      create(_request, { log, conceal }) {
        conceal(secret("made-here"));
        log.info(text);
        throw new Error("failed", { cause: new Error(text) });
      },
    });
    await call("configure", { args: { token: sealed("config-token") }, acceptSecrets: true });
    expect((await call("check", { news: inputs })).failuresList[0].reason).toBe(hidden);
    expect((await failure("create", { properties: inputs })).details).toBe(`failed: ${hidden}`);
    expect(logs).toMatchObject([{ severity: 1, message: hidden }]);
  });

  test("in an id are warned about", async () => {
    const { call, logs } = await serve({ create: () => ({ id: "ann:hunter2", state: {} }) });
    await call("create", { properties: inputs });
    expect(logs).toMatchObject([{ severity: 2, message: expect.stringContaining("unencrypted") }]);
  });
});
