import { statSync } from "node:fs";
import { join } from "node:path";
import type * as pulumi from "@pulumi/pulumi";
import { expect, test } from "vitest";
import { createStack, loadSdk, scratchFolder } from "../../src/index.ts";
import { buildShelf, filesIn } from "../authoring/support.ts";
import { bridged } from "../bridge/support.ts";

const NOTES = ["Note", "TerseNote", "BlindNote"];

test("a replacement leaves exactly the new object, for authored and bridged providers", async () => {
  const [built, local] = await Promise.all([buildShelf(1), bridged("local")]);
  const shelf = loadSdk<any>(built);
  const folder = scratchFolder();
  const { stack, stateFile } = await createStack([built, local.folder]);
  await stack.setConfig("shelf:folder", { value: folder });

  const modeOf = (round) => (round % 2 ? "0600" : "0640");
  /** Each round changes one input of every resource, and the name of those that have an alias. */
  const program =
    (round: number, { failing = false } = {}) =>
    async () => {
      const made: pulumi.CustomResource[] = [];
      const named = (name) =>
        name.endsWith("aliased")
          ? [`${name}-${round}`, { aliases: [{ name: `${name}-${round - 1}` }] }]
          : [name, {}];
      const add = (Class, label, args) => {
        const [name, options] = named(label);
        made.push(new Class(name, args, options));
      };
      const file = (name, args) =>
        add(local.sdk.SensitiveFile, name, {
          filename: join(folder, name),
          content: name,
          ...args,
        });
      file("mode", { filePermission: modeOf(round) });
      file("content", { content: `round ${round}` });
      file("path", { filename: join(folder, `path-${round}`) });
      file("mode-aliased", { filePermission: modeOf(round) });
      file("content-aliased", { content: `alias ${round}` });
      // These swap their names, so each new object is the other's old one.
      for (const side of [0, 1]) {
        const place = (round + side) % 2;
        file(`swap-${side}`, { filename: join(folder, `swap-${place}`), content: "same" });
        add(shelf.BlindNote, `blind-swap-${side}`, { file: `blind-${place}`, text: "same" });
      }
      for (const type of NOTES) {
        add(shelf[type], type, { file: type, text: `${round}` });
        add(shelf[type], `${type}-aliased`, { file: `${type}-aliased`, text: `${round}` });
        add(shelf[type], `${type}-moved`, { file: `${type}-${round}`, text: "moved" });
      }
      if (failing) new shelf.Doomed("last", { fate: "refuse" }, { dependsOn: made });
    };
  const recorded = () =>
    JSON.parse(stateFile()).checkpoint.latest.resources.filter(({ type }) =>
      /^(shelf|local):/.test(type),
    );
  function expectRound(round: number): void {
    const notes = NOTES.flatMap((type) => [
      [type, `{"text":"${round}"}`],
      [`${type}-aliased`, `{"text":"${round}"}`],
      [`${type}-${round}`, '{"text":"moved"}'],
    ]);
    expect(filesIn(folder)).toEqual({
      mode: "mode",
      content: `round ${round}`,
      [`path-${round}`]: "path",
      "mode-aliased": "mode-aliased",
      "content-aliased": `alias ${round}`,
      "swap-0": "same",
      "swap-1": "same",
      "blind-0": '{"text":"same"}',
      "blind-1": '{"text":"same"}',
      ...Object.fromEntries(notes),
    });
    expect(recorded()).toHaveLength(18);
  }

  await stack.up({ program: program(1) });
  expectRound(1);

  const steps: string[] = [];
  await stack.up({
    program: program(2),
    onEvent({ resOutputsEvent }) {
      const { urn = "", op = "" } = resOutputsEvent?.metadata ?? {};
      if (/::(path|Note-moved)$/.test(urn) && op !== "replace") steps.push(op);
    },
  });
  expectRound(2);
  expect(steps).toEqual([
    ...Array(2).fill("create-replacement"),
    ...Array(2).fill("delete-replaced"),
  ]);
  await stack.up({ program: program(2), refresh: true, expectNoChanges: true });

  await stack.up({ program: program(2), replace: recorded().map(({ urn }) => urn) });
  expectRound(2);

  await expect(stack.up({ program: program(3, { failing: true }) })).rejects.toThrow("refused");
  expect(recorded().filter((record) => record.delete).length).toBeGreaterThanOrEqual(9);
  await stack.up({ program: program(3) });
  expectRound(3);
  expect(statSync(join(folder, "mode")).mode & 0o777).toBe(0o600);

  await stack.destroy({ program: program(3), runProgram: true } as never);
  expect(filesIn(folder)).toEqual({});
});
