import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { launchPlugin } from "@corbel-tools/plugin-client";
import { repositoryRoot } from "@corbel-tools/toolchain";
import { expect, onTestFinished, test } from "vitest";
import { attempt, corbel, corbelBin, scratchFolder, writeFiles } from "../../src/index.ts";
import stored from "./fixtures/data-format-1.json" with { type: "json" };

const page = readFileSync(join(repositoryRoot, "docs/openapi.md"), "utf8");
const block = (name) =>
  page.match(new RegExp(`\`\`\`\\w+\\n(?:#|//) ${name}\\n([^]*?)\`\`\``))![1]!;

/** A folder with the manual's document and configs, from which nothing can be imported. */
function project(more = {}) {
  const cwd = scratchFolder({ isolated: true });
  const names = ["shop.yaml", "config.yaml", "config.ts"];
  writeFiles(cwd, { ...Object.fromEntries(names.map((name) => [name, block(name)])), ...more });
  return cwd;
}

/** Creates a resource through a built plugin, and gives the reply and what the service saw. */
async function create(cwd, type, properties) {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    requests.push(`${request.method} ${request.url} ${body}`.trim());
    response.writeHead(request.method === "POST" ? 201 : 200, {
      "content-type": "application/json",
    });
    response.end(JSON.stringify({ id: 7, display_name: "Pen" }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const plugin = await launchPlugin(join(cwd, "out/bin/pulumi-resource-shop"));
  onTestFinished(async () => {
    await plugin.stop();
    server.close();
  });
  const baseUrl = `http://127.0.0.1:${(server.address() as any).port}/v1`;
  await plugin.call("configure", { acceptSecrets: true, args: { baseUrl } });
  const urn = `urn:pulumi:s::p::shop:index:${type}::pen`;
  return { reply: await plugin.call("create", { urn, properties }), requests };
}

test("--list shows what the manual says, and pins it", async () => {
  const cwd = project();
  const list = (...flags) => corbel(["openapi", "shop.yaml", "--list", ...flags], { cwd });
  expect(page).toContain(`\`\`\`\n${await list()}\`\`\``);
  writeFiles(cwd, { "pinned.yaml": await list("--config", "config.yaml", "--format", "config") });
  expect(JSON.parse(await list("--config", "pinned.yaml", "--format", "json"))).toEqual({
    resources: [
      {
        token: "shop:index:Product",
        create: "POST /things",
        read: "GET /things/{id}",
        update: null,
        delete: "DELETE /things/{id}",
      },
    ],
    skipped: [{ operation: "POST /things/{id}/ship", reason: expect.stringContaining("action") }],
  });
});

test("a TypeScript config's hook is in the plugin, which also serves data of format 1", async () => {
  const cwd = project();
  await corbel(["openapi", "shop.yaml", "--config", "config.ts", "--out", "out"], { cwd });
  expect(readFileSync(join(cwd, "out/sdk/go/shop/thing.go"), "utf8")).toContain(
    "What the shelf says.",
  );
  const made = await create(cwd, "Thing", { displayName: "Pen" });
  expect(made.reply).toMatchObject({ id: "7", properties: { displayName: "Pen", thingId: 7 } });
  expect(made.requests[0]).toBe('POST /v1/things?notify=false {"display_name":"Pen"}');

  // These files are as the first release of the format wrote them. Never write them again.
  writeFiles(join(cwd, "out/bin/api"), stored);
  const old = await create(cwd, "Product", { title: "Pen" });
  expect(old.reply).toMatchObject({ id: "7", properties: { title: "Pen" } });
});

test.each([
  [
    ["--config", "bad.yaml", "--list"],
    1,
    /^bad\.yaml:5:5: error openapi\/no-match.*"POST \/things"/s,
  ],
  [["--config", "bad.ts", "--out", "out"], 1, /^bad\.ts:3:3: error openapi\/unknown-key.*"hooks"/s],
  [[], 2, /--out DIR/],
  [["--out", "out", "--format", "json"], 2, /goes with --list/],
])("a mistake is refused: %j", async (flags, status, stderr) => {
  const cwd = project({
    "bad.yaml": "name: shop\nversion: 1.0.0\nresources:\n  Thing:\n    create: POST /thing\n",
    "bad.ts": 'export default {\n  name: "shop", version: "1.0.0",\n  hook: {},\n};\n',
  });
  expect(
    await attempt(process.execPath, [corbelBin, "openapi", "shop.yaml", ...flags], { cwd }),
  ).toEqual({
    status,
    stdout: "",
    stderr: expect.stringMatching(stderr),
  });
});
