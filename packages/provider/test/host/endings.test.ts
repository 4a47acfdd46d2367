import { once } from "node:events";
import { connect } from "@corbel-tools/plugin-client";
import { expect, onTestFinished, test, vi } from "vitest";
import { listen } from "../../src/host/server.ts";
import { InvalidInputsError } from "../../src/host.ts";
import { detailOf, serve } from "./support.ts";

const never = () => new Promise<never>(() => {});

test("Handshake is answered before the provider begins to load, and Cancel while it loads", async () => {
  let finish;
  const load = vi.fn(() => new Promise<any>((resolve) => (finish = resolve)));
  const host = await listen(load, "");
  const client = connect(host.port);
  onTestFinished(async () => {
    client.close();
    await host.close();
  });
  host.warmUp();
  expect(await client.call("handshake")).toMatchObject({ acceptSecrets: true });
  expect(load).not.toHaveBeenCalled();

  const asking = [client.call("getPluginInfo"), client.call("getPluginInfo")];
  await client.call("cancel");
  await expect.poll(() => finish).toBeDefined();
  finish({ version: "1.0.0" });
  expect(await Promise.all(asking)).toEqual([{ version: "1.0.0" }, { version: "1.0.0" }]);
  expect(load).toHaveBeenCalledOnce();
});

test("a call that its client abandons aborts its own signal, and no other", async () => {
  const contexts: any = {};
  const finish = new AbortController();
  const { call } = await serve({
    async delete({ id }, context) {
      contexts[id] = context;
      if (id !== "reads its signal late") context.signal;
      await once(finish.signal, "abort");
    },
  });
  const leave = new AbortController();
  const stays = call("delete", { id: "stays" });
  for (const id of ["reads its signal late", "leaves"]) {
    call("delete", { id }, { signal: leave.signal }).catch(() => {});
  }
  await expect.poll(() => Object.keys(contexts)).toHaveLength(3);
  leave.abort();
  await once(contexts.leaves.signal, "abort");
  expect(contexts.leaves.signal.reason.name).toBe("AbandonedError");
  expect(contexts["reads its signal late"].signal.reason.name).toBe("AbandonedError");
  finish.abort();
  await stays;
  expect(contexts.stays.signal.aborted).toBe(false);
});

test("at shutdown every hanging create is answered, with its checkpoint if it has one", async () => {
  let started = 0;
  const { failure, host } = await serve({
    async create({ inputs: { when } }, { checkpoint, signal }) {
      started++;
      if (when === "after") await once(signal, "abort");
      if (when !== "never") checkpoint!({ id: `db-${when}`, state: { size: 1 } });
      return never();
    },
  });
  const failures = Promise.all(
    ["before", "after", "never"].map((when) => failure("create", { properties: { when } })),
  );
  await expect.poll(() => started).toBe(3);
  await host.close();
  const [before, after, unrecorded] = await failures;
  expect(
    [before, after].map((error) => detailOf(error, "provider_pb", "ErrorResourceInitFailed")),
  ).toMatchObject([
    { id: "db-before", properties: { size: 1 }, inputs: { when: "before" } },
    { id: "db-after", properties: { size: 1 } },
  ]);
  expect(unrecorded.details).toContain("may have made changes that are not recorded");
});

test.each(["configure", "check", "diff", "create", "read", "update", "delete", "invoke"])(
  "invalid inputs from %s keep their paths in the message, which is all that the engine shows",
  async (method) => {
    const failures = [{ path: ["rules", 0, "port"], reason: "Too high." }];
    const { failure } = await serve({
      [method]: () => Promise.reject(new InvalidInputsError(failures)),
    });
    const error = await failure(method);
    expect(error.details).toBe("rules[0].port: Too high.");
    expect(detailOf(error, "errors_pb", "InputPropertiesError").errorsList).toEqual([
      { propertyPath: "rules[0].port", reason: "Too high." },
    ]);
  },
);
