import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fromPlain } from "@corbel/cty";
import { WIRE_UNKNOWN, wireSecret } from "@corbel/testkit";
import { startProvider } from "@corbel/tf-client";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { createStack } from "../../src/index.ts";
import { bridged } from "../bridge/support.ts";
import { buildPlugin, eventually } from "../terraform/support.ts";
import { bridgedKiosk, kioskBinary, launchKiosk, newJournal } from "./support.ts";

const tok = "kiosk:index/ephemeralPass:ephemeralPass";

test.each([5, 6] as const)("the client renews and closes, on protocol %i", async (protocol) => {
  const journal = newJournal();
  const provider = await startProvider(kioskBinary(protocol));
  onTestFinished(() => provider.close());
  expect(provider.protocol).toBe(protocol);
  await provider.configure(fromPlain({ journal_file: journal.file }));
  const warnings: string[] = [];
  const pass = await provider.ephemeralResource("kiosk_pass", {
    onWarning: ({ message }) => warnings.push(message),
  });
  const open = (holder_name: string, renew_ms: number) =>
    pass.open(fromPlain({ holder_name, renew_ms }));
  expect(await pass.validate(fromPlain({ holder_name: "ada" }))).toEqual([]);

  const ada = await open("ada", 20);
  await open("shaky", 20);
  // Past what one timer can wait.
  await open("patient", 2 ** 32);
  await expect(open("refused", 20)).rejects.toThrow("Refused");
  await eventually(() => expect(journal.after("renew ada")).toContain("2"));
  await Promise.all([ada.close(), ada.close()]);
  await eventually(() => expect(journal.after("renew shaky")).toContain("1"));
  await provider.close();

  // Each is closed once, with the private data of its last renewal.
  for (const holder of ["ada", "shaky"]) {
    expect(journal.after(`close ${holder}`)).toEqual(journal.after(`renew ${holder}`).slice(-1));
  }
  expect(journal.after("close patient")).toEqual(["0"]);
  expect(warnings).toEqual([
    ...Array(3).fill("Issued: The code is [secret]"),
    expect.stringMatching(/kiosk_pass was not renewed.*Cannot renew \[secret\]/),
  ]);
});

describe("a plugin", () => {
  let built: string;
  beforeAll(async () => {
    built = await buildPlugin(kioskBinary(6));
  });

  async function launch() {
    const { plugin, journal } = await launchKiosk(built);
    const open = (holderName: unknown) => plugin.call<any>("invoke", { tok, args: { holderName } });
    return { plugin, journal, open };
  }

  test("gives secrets, opens nothing for bad or unknown arguments, and closes at Cancel", async () => {
    const { plugin, journal, open } = await launch();
    expect((await open(WIRE_UNKNOWN)).return).toEqual({});
    expect((await open(null)).failuresList).toMatchObject([{ property: "holderName" }]);
    await expect(open("refused")).rejects.toThrow('There is no such "holderName"');
    expect(journal.after("open")).toEqual([]);

    const result = (await open("ada")).return;
    const code = wireSecret(journal.after("open ada")[0]);
    expect(result).toEqual({ holderName: wireSecret("ada"), code });
    await open("sticky");
    expect(journal.after("close")).toEqual([]);
    await plugin.call("cancel");
    expect(journal.after("close")).toEqual(["ada 0"]);

    // An attached plugin goes on to serve another run.
    await open("bob");
    expect(await plugin.stop()).toBe(0);
    expect(journal.after("close")).toEqual(["ada 0", "bob 0"]);
    expect(plugin.output().match(/was not closed.*/g)).toEqual([
      expect.stringContaining("Cannot revoke [secret]"),
    ]);
    for (const line of journal.after("open"))
      expect(plugin.output()).not.toContain(line.split(" ")[1]);
  });

  test("closes what was still opening at Cancel, and answers though a close hangs", async () => {
    const { plugin, journal, open } = await launch();
    await open("stuck");
    const opening = expect(open("slow")).rejects.toThrow("cancelled");
    await eventually(() => expect(journal.after("waiting")).toEqual(["slow"]));
    await plugin.call("cancel");
    await opening;
    expect(journal.after("close")).toEqual(["slow 0"]);
  });

  test("closes on SIGTERM", async () => {
    const { plugin, journal, open } = await launch();
    await open("ada");
    plugin.process.kill("SIGTERM");
    await eventually(() => expect(plugin.process.exitCode).toBe(0));
    expect(journal.after("close")).toEqual(["ada 0"]);
  });
});

test("on the real engine, a value is stored and shown only where the program puts it", async () => {
  const journal = newJournal();
  const [kiosk, random] = await Promise.all([bridgedKiosk(5), bridged("random")]);
  const { stack, folder, stateFile } = await createStack([kiosk.folder, random.folder]);
  await stack.setConfig("kiosk:journalFile", { value: journal.file });
  let hidden = "";
  const program = async () => {
    const pass = kiosk.sdk.ephemeralPassOutput({ holderName: "ada", renewMs: 50 });
    // The run lasts until the pass has been renewed.
    await eventually(() => expect(journal.after("renew ada")).toContain("2"));
    expect([await pass.isSecret, journal.after("close")]).toEqual([true, []]);
    hidden = await random.sdk
      .ephemeralPasswordOutput({ length: 30, special: false })
      .result.promise();
    return { kept: random.sdk.ephemeralPasswordOutput({ length: 24, special: false }).result };
  };
  const events: unknown[] = [];
  const { outputs, stdout, stderr } = await stack.up({
    program,
    // This version of Pulumi's SDK puts every reply in a debug message. sdks.test.ts has a newer one.
    onEvent: (event) => event.diagnosticEvent?.severity === "debug" || events.push(event),
  });

  expect(journal.after("close ada")).toEqual(journal.after("renew ada").slice(-1));
  expect(outputs.kept).toEqual({ secret: true, value: expect.stringMatching(/^\w{24}$/) });
  expect(hidden).toMatch(/^\w{30}$/);
  expect(stdout).toContain("The code is [secret]");
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));
  expect(files).toContain(stateFile());
  const seen = [...files, stdout, stderr, JSON.stringify(events)].join("\n");
  const decrypted = JSON.stringify(await stack.exportStack());
  expect([seen, decrypted].map((text) => text.includes(outputs.kept!.value))).toEqual([
    false,
    true,
  ]);
  for (const value of [hidden, journal.after("open ada")[0]!]) {
    expect([seen, decrypted].map((text) => text.includes(value))).toEqual([false, false]);
  }
});
