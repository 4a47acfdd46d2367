import { setTimeout as sleep } from "node:timers/promises";
import { secret } from "@corbel/values";
import { describe, expect, test } from "vitest";
import { Calls } from "../../src/host/calls.ts";
import { messageOf } from "../../src/host/errors.ts";

describe("an uncaught error is never swallowed", () => {
  function setUp(options = {}) {
    const logs: string[] = [];
    const calls = new Calls(({ level, message }) => void logs.push(`${level}: ${message}`));
    return {
      logs,
      crash: () => calls.reportUncaught(new Error("lost hunter2")),
      run: (handler) =>
        calls.run({ values: [secret("hunter2")], ...options }, handler, (error) => error),
    };
  }

  test("when the handler still succeeds, its result stands, with a warning", async () => {
    const { logs, crash, run } = setUp();
    expect(await run(() => crash() ?? "made")).toBe("made");
    expect(logs).toEqual(["warn: Uncaught error: lost [secret]"]);
  });

  test("a Construct fails, however soon it would have ended", async () => {
    const { crash, run } = setUp({ interruptible: true });
    await expect(run(crash)).rejects.toThrow("lost");
  });

  test.each([
    ["warn", () => {}],
    ["debug", () => Promise.reject(new Error("failed"))],
  ])("after the call, it is logged as %s", async (level, outcome) => {
    const { logs, crash, run } = setUp();
    let late;
    await run(() => {
      late = sleep(1).then(crash);
      return outcome();
    }).catch(() => {});
    await late;
    expect(logs).toEqual([`${level}: Uncaught error: lost [secret]`]);
  });
});

const loop = new Error("again");
loop.cause = loop;

test.each([
  ["text", "text"],
  [{ message: "over quota", code: 429 }, "over quota"],
  [Object.create(null), "An object with no message was thrown."],
  [new RangeError(), "RangeError"],
  [new Error("a", { cause: new Error("b", { cause: new Error("c") }) }), "a: b: c"],
  [new Error("a: b", { cause: new Error("b") }), "a: b"],
  [new Error("failed", { cause: new AggregateError([new Error("refused")]) }), "failed: refused"],
  [loop, "again"],
])("the message of what was thrown (%#)", (thrown, message) => {
  expect(messageOf(thrown)).toBe(message);
});
