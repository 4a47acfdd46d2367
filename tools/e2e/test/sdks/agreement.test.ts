// One program, written for each of the three SDKs, must send the same to Pulumi's mocks.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeTree } from "@corbel/codegen";
import { nodejsEmitter } from "@corbel/codegen-nodejs";
import { ENVIRONMENT_CASES } from "@corbel/testkit";
import { GoModule } from "@corbel-tools/corpus";
import { beforeAll, describe, expect, it } from "vitest";
import { run, scratchFolder } from "../../src/index.ts";
import { generate } from "../go/support.ts";
import { python, writeSdk } from "../python/support.ts";
import { bind } from "../schema/subjects.ts";
import { environment, LONG, schema } from "./schema.ts";

const pkg = bind(schema);
const program = (extension: string) => join(import.meta.dirname, `programs/program.${extension}`);

const runners = {
  nodejs() {
    const sdk = scratchFolder();
    writeTree(sdk, nodejsEmitter.emit(pkg));
    return run(process.execPath, [program("cjs"), sdk, LONG], { env: environment });
  },
  python: () => python([program("py"), LONG], [writeSdk(pkg)], environment),
  go() {
    const module = new GoModule("agreement");
    module.addSdk(generate(pkg));
    module.write("main.go", readFileSync(program("go"), "utf8").replaceAll("LONG", LONG));
    const { ok, stdout, output } = module.go("run", ["."], environment);
    expect(module.format(), "gofmt").toBe("");
    module.remove();
    expect(ok, output).toBe(true);
    return stdout;
  },
};

/** The value as JSON, without its secrets. */
const inTheClear = (value: unknown) =>
  JSON.stringify(value, (_, node) =>
    node?.["4dabf18193072939515e22adb298388d"] ? "[secret]" : node,
  );

describe.each(["nodejs", "python", "go"] as const)("the %s SDK", (language) => {
  let sent: Record<string, { type?: string; inputs: any }>;
  beforeAll(async () => {
    sent = JSON.parse(await runners[language]());
  });

  it.each(["cases", "my-dns:index:getCases"])(
    "reads the environment as the table says: %s",
    (name) => {
      const { inputs } = sent[name]!;
      expect(ENVIRONMENT_CASES.map(({ name }, index) => [name, inputs[`case${index}`]])).toEqual(
        ENVIRONMENT_CASES.map(({ name, expected }) => [name, expected]),
      );
    },
  );

  it("reads variables for enums, plain lists and unions, and leaves a map to the provider", () => {
    expect(sent.shapes!.inputs).toEqual({
      kinds: ["a", "mx"],
      plainList: ["a", "mx"],
      plainItems: [53],
      anyItems: ["a", "mx"],
      either: 53,
      unset: 1,
    });
    expect(sent["my-dns:index:getCases"]!.inputs.kinds).toEqual(["a", "mx"]);
  });

  it("names hyphenated tokens as Pulumi does, and sends them unchanged", () => {
    expect(sent.record).toEqual({
      type: "my-dns:zone-data:a-record",
      inputs: { "record-set": { "routing-policy": "simple", "time-to-live": 60 } },
    });
    expect(sent["my-dns:zone-data:find-record"]!.inputs).toEqual({
      "record-set": { "time-to-live": 60 },
    });
  });

  it.each([
    ["direct", 4],
    ["outputs", 2],
    ["provider", 1],
    // Functions gave back what their arguments took from the environment.
    ["echoed", 2],
  ])("keeps secret what the environment gives to a nested secret: %s", (name, count) => {
    expect(JSON.stringify(sent[name]).match(/hunter2/g)).toHaveLength(count);
    expect(inTheClear(sent[name])).not.toContain("hunter2");
  });

  it("hides no more than that secret", () => {
    expect(inTheClear(sent.direct)).toContain('"user":"u"');
    expect(sent.given!.inputs).toEqual({ login: { token: "mine" } });
  });

  it("keeps the names that no file could have", () => {
    expect(sent).toMatchObject({
      prn: { type: "my-dns:index:Prn" },
      con: { type: "my-dns:com1/aux:Con", inputs: { nul: { text: "t" } } },
      imported: { type: "my-dns:com1/aux:Con" },
      long: { type: `my-dns:index:${LONG}` },
      [`my-dns:index:get${LONG}`]: {},
    });
  });
});
