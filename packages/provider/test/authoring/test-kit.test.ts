import { describe, expect, test } from "vitest";
import { t } from "../../src/index.ts";
import { secret } from "../../src/testing.ts";
import { serveThing } from "./support.ts";

const THING = "acme:index:Thing";

describe("lifeCycle", () => {
  /** A service that sorts tags and hides the password. */
  async function run(inputs, handlers = {}) {
    const live = new Map();
    const write = ({ inputs }) => void live.set("1", { inputs: { tags: inputs.tags.toSorted() } });
    const { provider } = await serveThing({
      inputs: { tags: t.set(t.string()), password: t.string().writeOnly(), ...inputs },
      create: (call) => write(call) ?? { id: "1" },
      read: () => live.get("1"),
      update: write,
      delete: () => live.clear(),
      ...handlers,
    });
    const [first, second] = [
      ["a", "b"],
      ["c", "a"],
    ].map((tags) => ({ tags, password: secret("p") }));
    return provider.lifeCycle(THING, first!, second!);
  }

  test("passes a resource that describes its service", async () => {
    expect((await run({})).map(({ action }) => action)).toEqual(["create", "update"]);
  });

  test.each([
    [
      { tags: t.array(t.string()) },
      {},
      "(inputs 2 of 2): After a refresh, the same inputs differ at tags[0], tags[1].",
    ],
    [
      { password: t.string() },
      {},
      "(inputs 1 of 2): After an import, the same inputs differ at password.",
    ],
    [
      { password: t.string().replaceOnChanges() },
      {},
      "(inputs 1 of 2): After an import, the same inputs differ at password.",
    ],
    [{}, { update() {} }, "(inputs 2 of 2): After a refresh"],
    [{}, { delete() {} }, "(delete): A refresh still finds"],
  ])("fails one that does not (%#)", async (inputs, handlers, message) => {
    await expect(run(inputs, handlers)).rejects.toThrow(message);
  });
});

describe("upgrade", () => {
  const envelope = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270" };
  const inputs = { sizeGb: t.integer().optional(), key: t.string() };
  const migrations = [({ size, ...rest }) => ({ ...rest, sizeGb: size })];
  const storedWith = (key) => ({ id: "1", inputs: { size: 2, key }, outputs: { size: 2, key } });
  const program = { sizeGb: 2, key: secret("k") };

  test.each([secret("k"), { ...envelope, plaintext: '"k"' }])(
    "migrates older state with no call to the service (%#)",
    async (key) => {
      const { provider, called } = await serveThing({ inputs, migrations, update() {} });
      expect(await provider.upgrade(THING, storedWith(key), program)).toEqual({
        id: "1",
        outputs: { sizeGb: 2, key: "k" },
        secrets: ["key"],
      });
      expect(called()).toEqual([]);
    },
  );

  test("fails for a missing migration, and for state that is encrypted", async () => {
    const { provider, called } = await serveThing({ inputs });
    await expect(provider.upgrade(THING, storedWith("k"), program)).rejects.toThrow(
      "differ at sizeGb",
    );
    await expect(
      provider.upgrade(THING, storedWith({ ...envelope, ciphertext: "v1:" }), program),
    ).rejects.toThrow("--show-secrets");
    expect(called()).toEqual([]);
  });
});
