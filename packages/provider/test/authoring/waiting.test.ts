import { describe, expect, test } from "vitest";
import { retry, waitUntil } from "../../src/index.ts";
import { request, serveThing, sessionOf } from "./support.ts";

const quickly = { delayMilliseconds: 1 };

/** A call that is cancelled once it has shown this many messages. */
function newCall(cancelAfter = Infinity) {
  const controller = new AbortController();
  const shown: string[] = [];
  const status = (message) =>
    shown.push(message) >= cancelAfter && controller.abort(new Error("Cancelled."));
  return { shown, signal: controller.signal, log: { status } } as any;
}

const failing =
  (...errors: unknown[]) =>
  () =>
    errors.length > 0 ? Promise.reject(errors.shift()) : "done";

describe("waitUntil", () => {
  test("gives the first real result, and shows what it waits for", async () => {
    const [call, answers] = [newCall(), [false, undefined, null, 0]];
    expect(await waitUntil(call, "the disk", () => answers.shift(), quickly)).toBe(0);
    expect(call.shown).toEqual(
      Array(3).fill(expect.stringMatching(/^Waiting for the disk \(\d+ s\)$/)),
    );
  });

  test("ends at the resource's timeout, even in a check that hangs", async () => {
    const { definition } = await serveThing({
      create: (call) => waitUntil(call, "the disk", () => new Promise(() => {})),
    });
    const session = sessionOf(definition);
    await session.configure({});
    await expect(
      session.create({ ...request, inputs: {}, preview: false, timeoutSeconds: 0.01 }),
    ).rejects.toThrow("Gave up waiting for the disk: Timed out after 0.01 s.");
  });

  test("ends at its own timeout, at a cancel, and at an error", async () => {
    const slowly = { delayMilliseconds: 1e9, maxDelayMilliseconds: 1e9 };
    await expect(
      waitUntil(newCall(), "it", () => false, { ...slowly, timeoutSeconds: 0.01 }),
    ).rejects.toMatchObject({ cause: { name: "TimeoutError" } });
    await expect(waitUntil(newCall(1), "it", () => false, slowly)).rejects.toMatchObject({
      cause: { message: "Cancelled." },
    });
    await expect(waitUntil(newCall(), "it", failing(new Error("Broken.")))).rejects.toThrow(
      "Broken.",
    );
  });
});

describe("retry", () => {
  const reply = (status, headers = {}) => new Response("", { status, headers });

  test("tries again, and shows each failure", async () => {
    const call = newCall();
    expect(await retry(call, "Reading", failing(new Error("Reset."), reply(503)), quickly)).toBe(
      "done",
    );
    expect(call.shown).toEqual([
      "Reading failed, on attempt 1 of 5: Reset.",
      "Reading failed, on attempt 2 of 5: HTTP 503",
    ]);
  });

  test("throws the last error, and at once one that will not pass", async () => {
    const options = { ...quickly, attempts: 2 };
    await expect(retry(newCall(), "It", failing("a", "b", "c"), options)).rejects.toBe("b");
    await expect(retry(newCall(), "It", failing(reply(404)), options)).rejects.toMatchObject({
      status: 404,
    });
    await expect(retry(newCall(), "It", failing("a"), { when: () => false })).rejects.toBe("a");
  });

  test("pauses as long as Retry-After asks, unless the call ends", async () => {
    const call = { ...newCall(), signal: AbortSignal.timeout(50) };
    await expect(
      retry(call, "It", failing(reply(429, { "retry-after": "3600" })), quickly),
    ).rejects.toThrow("It failed (HTTP 429), and was not tried again");
  });
});
