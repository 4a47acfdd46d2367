import { join } from "node:path";
import { WIRE_UNKNOWN } from "@corbel/testkit";
import { toolchain } from "@corbel-tools/toolchain";
import { beforeAll, describe, expect, test } from "vitest";
import { createStack, pulumiEnvironment, run, scratchFolder } from "../../src/index.ts";
import { each, perform } from "../bridge/support.ts";
import { bridgedKiosk, launchKiosk } from "./support.ts";

const token = "kiosk:index/seat:Seat";
const urn = `urn:pulumi:test::e2e::${token}::seat`;
const inAnnex = (label: string) => `identity:{"hall_name":"annex","label":"${label}"}`;

/** An import by ID finds the wrong seat for the third, and none for the fourth. */
const SEATS = [
  { id: "seat-A1", name: "A1 in main" },
  { id: "seat-A2", name: "A2 in main" },
  { id: inAnnex("A1"), name: "A1 in annex" },
  { id: inAnnex("B7"), name: "B7 in annex" },
];

describe.each([5, 6] as const)("on protocol %i", (protocol) => {
  let kiosk: Awaited<ReturnType<typeof bridgedKiosk>>;
  beforeAll(async () => {
    kiosk = await bridgedKiosk(protocol);
  });

  async function launch() {
    const { plugin, journal } = await launchKiosk(kiosk.folder);
    async function list(fields = {}) {
      const replies: any[] = [];
      for await (const reply of plugin.stream<any>("list", { token, ...fields })) {
        replies.push(reply.result ?? reply.continuation ?? reply.computed);
      }
      return replies;
    }
    return { plugin, journal, list };
  }

  test("every id imports the object that was listed", async () => {
    const { plugin, list } = await launch();
    expect(await list()).toEqual(SEATS);
    for (const { id, name } of SEATS) {
      const { inputs } = await plugin.call<any>("read", { urn, id });
      expect(`${inputs.label} in ${inputs.hallName}`).toBe(name);
    }
    await expect(plugin.call("read", { urn, id: 'identity:{"hall":"annex"}' })).rejects.toThrow(
      "hall",
    );
  });

  test("a list has a query, a limit and pages, and tries each id once", async () => {
    const { list, journal } = await launch();
    expect(await list({ limit: 1 })).toEqual(SEATS.slice(0, 1));
    expect(journal.after("list")).toEqual(["1"]);
    expect(await list({ query: { hallName: "annex" } })).toEqual(SEATS.slice(2));
    expect(await list({ query: { hallName: "cellar" } })).toEqual([]);
    expect(await list({ query: { hallName: WIRE_UNKNOWN } })).toEqual([{}]);
    const first = await list({ pageSize: 3 });
    const second = await list({ pageSize: 3, ...first.pop() });
    expect([first, second]).toEqual([SEATS.slice(0, 3), SEATS.slice(3)]);
    expect(journal.after("import")).toHaveLength(SEATS.length);
  });

  test("a bad query and a failure midway are errors, in Pulumi's names", async () => {
    const { list, plugin } = await launch();
    await expect(list({ query: { hallName: "attic" } })).rejects.toThrow("hallName: No such hall");
    await expect(list({ query: { hall: "main" } })).rejects.toThrow("hall: ");
    await expect(list({ query: { hallName: "flooded" } })).rejects.toThrow('another "hallName"');
    await plugin.stop();
    expect(plugin.output()).toContain("The floor is wet.");
  });

  if (protocol === 5) return;
  test("the real CLI lists, and a program adopts what it lists", async () => {
    const cwd = scratchFolder({ isolated: true });
    const plugin = join(kiosk.folder, "bin/pulumi-resource-kiosk");
    const env = pulumiEnvironment(cwd, [kiosk.folder]);
    const args = ["do", "--package", plugin, token, "list", "--all"];
    const listed = JSON.parse(await run(toolchain.pulumi, args, { cwd, env }));
    expect(listed).toEqual(SEATS);

    const { stack } = await createStack([kiosk.folder]);
    const program = async () => {
      for (const { id, name } of listed) {
        const [label, hallName] = name.split(" in ");
        new kiosk.sdk.Seat(hallName + label, { hallName, label }, { import: id });
      }
    };
    const names = "mainA1 mainA2 annexA1 annexB7";
    expect((await perform(stack, "up", program)).steps).toMatchObject(each("import", names));
    expect((await perform(stack, "preview", program)).steps).toEqual({});
  });
});
