import { expect, test } from "vitest";
import { InvalidInputsError, MissingConfigError, PartialStateError } from "../../src/host.ts";
import { detailOf, sealed, serve, URN } from "./support.ts";

const LONG = `${"漢".repeat(20_000)} the end`;
const CLIPPED = /^漢{100,}… The whole error is logged separately\.$/;

/** What a grpc-js client and the engine's log get for an error. Any client has room for 8 KiB. */
async function sent(thrown: Error, maxBytes = 8192 - 512) {
  const { failure, logs } = await serve({ delete: () => Promise.reject(thrown) });
  const error = await failure("delete", { urn: URN, properties: { key: sealed("hunter2") } });
  const [details = Buffer.of()] = error.metadata.get("grpc-status-details-bin");
  const message = encodeURI(error.details).replaceAll("%20", " ");
  expect(message.length + details.toString("base64").length).toBeLessThanOrEqual(maxBytes);
  return { error, logs };
}

const recorded = (error) => detailOf(error, "provider_pb", "ErrorResourceInitFailed");

test("an error of 7,000 plain letters is sent whole, and not logged", async () => {
  const text = "a few words ".repeat(583).trim();
  const { error, logs } = await sent(new Error(text));
  expect([error.details, logs]).toEqual([text, []]);
});

test("a long error is clipped, and logged whole for its resource, without secrets", async () => {
  const { error, logs } = await sent(new Error(`${LONG} hunter2`));
  expect(error.details).toMatch(CLIPPED);
  expect(logs).toMatchObject([{ severity: 3, urn: URN, message: `${LONG} [secret]` }]);
});

test("a half-made resource is recorded, however long its error", async () => {
  const { error, logs } = await sent(new PartialStateError(LONG, { id: "7", state: { a: 1 } }));
  expect(recorded(error)).toMatchObject({
    id: "7",
    properties: { a: 1 },
    reasonsList: [expect.stringMatching(CLIPPED)],
  });
  expect(logs).toMatchObject([{ message: LONG }]);
});

test("a record is fitted to its client, and every property left out is named", async () => {
  const keys = [...Array(1000).keys()].map((index) => `property${index}`);
  const state = Object.fromEntries(keys.map((key) => [key, "x".repeat(100)]));
  const { error, logs } = await sent(new PartialStateError(LONG, { id: "7", state }), 2 ** 16);
  const kept = Object.keys(recorded(error).properties);
  const named = logs[0].message.match(/(?<=state\.)\w+/g);
  expect(kept.length).toBeGreaterThan(300);
  expect([...kept, ...named].sort()).toEqual(keys.sort());
});

test("missing config keeps its keys beside a long message", async () => {
  const keys = [{ name: "demo:token", description: "The token." }];
  const { error, logs } = await sent(
    Object.assign(new MissingConfigError(keys), { message: LONG }),
  );
  expect(detailOf(error, "provider_pb", "ConfigureErrorMissingKeys").missingkeysList).toEqual(keys);
  expect(logs).toMatchObject([{ message: LONG }]);
});

test.each([
  ["one long reason", 1, LONG],
  ["many reasons", 5000, "é is not allowed"],
])(
  "invalid inputs with %s keep their first paths, and are logged whole",
  async (_, count, reason) => {
    const failures = [...Array(count).keys()].map((index) => ({ path: ["tags", index], reason }));
    const { error, logs } = await sent(new InvalidInputsError(failures), 2 ** 16);
    expect(detailOf(error, "errors_pb", "InputPropertiesError").errorsList[0]).toEqual({
      propertyPath: "tags[0]",
      reason: expect.stringContaining(reason.slice(0, 100)),
    });
    expect(logs[0].message.split("\n")).toEqual(failures.map((_, at) => `tags[${at}]: ${reason}`));
  },
);
