import { RELEASE_WORKFLOW, RELEASE_WORKFLOW_PATH } from "./release-workflow.ts";

/** Where a new project keeps its copy of Corbel. */
export const VENDOR = "vendor/corbel";

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The files of a new project. `name` is a valid package name, so it is safe in code. */
export function projectFiles(name: string): Record<string, string> {
  return {
    "package.json": json({
      name: `${name}-provider`,
      private: true,
      type: "module",
      scripts: {
        build: "corbel build src/index.ts --out out",
        pack: "corbel pack out",
        test: "tsx --test test/*.test.ts",
        typecheck: "tsc",
      },
      dependencies: {
        "@corbel/provider": `file:${VENDOR}/provider`,
        "@pulumi/pulumi": "^3.248.0",
      },
      devDependencies: {
        "@corbel/cli": `file:${VENDOR}/cli`,
        "@types/node": "^20.19.0",
        tsx: "^4.23.0",
        typescript: "^6.0.3",
      },
    }),
    "tsconfig.json": json({
      compilerOptions: {
        target: "ESNext",
        module: "NodeNext",
        types: ["node"],
        strict: true,
        noEmit: true,
        allowImportingTsExtensions: true,
        skipLibCheck: true,
      },
      include: ["src", "test"],
    }),
    ".gitignore": "node_modules\n/out\n",
    [RELEASE_WORKFLOW_PATH]: RELEASE_WORKFLOW,
    "README.md": readme(name),
    "src/index.ts": provider(name),
    "test/provider.test.ts": TEST,
  };
}

const provider = (name: string): string => `import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { definePackage, t } from "@corbel/provider";

const pkg = definePackage({
  name: "${name}",
  version: "0.1.0",
  // Change this to your npm scope. Without one the SDK is @pulumi/${name}, which you cannot publish.
  namespace: "example",
  // Change this to where you will put the archive that \`npm run pack\` writes.
  pluginDownloadURL: "https://downloads.example.com/${name}",
});

export const File = pkg.resource("File", {
  description: "A text file.",
  inputs: {
    path: t.string().replaceOnChanges(),
    content: t.string(),
  },
  outputs: { size: t.integer().describe("In bytes.") },

  async create({ inputs: { path, content } }) {
    await writeFile(path, content, { flag: "wx" });
    return { id: resolve(path), outputs: { size: Buffer.byteLength(content) } };
  },

  async read({ id, state }) {
    if (!existsSync(id)) return undefined;
    const bytes = await readFile(id);
    return {
      inputs: { path: state?.path ?? id, content: bytes.toString() },
      outputs: { size: bytes.length },
    };
  },

  async update({ id, inputs: { content } }) {
    await writeFile(id, content);
    return { outputs: { size: Buffer.byteLength(content) } };
  },

  delete: ({ id }) => rm(id, { force: true }),
});

export default pkg.provider([File]);
`;

const TEST = `import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { testProvider } from "@corbel/provider/testing";
import definition, { File } from "../src/index.ts";

const provider = await testProvider(definition);
const folder = mkdtempSync(join(tmpdir(), "provider-"));
after(() => rmSync(folder, { recursive: true }));

test("a file is created, updated and deleted", async () => {
  const path = join(folder, "greeting.txt");
  const file = provider.resource(File);

  const created = await file.up({ path, content: "hello" });
  assert.equal(created.outputs.size, 5);

  const updated = await file.up({ path, content: "goodbye" });
  assert.equal(updated.action, "update");
  assert.equal(readFileSync(path, "utf8"), "goodbye");

  await file.destroy();
  assert.equal(existsSync(path), false);
});

test("a file survives generated inputs", () =>
  provider.fuzz(File, { inputs: (inputs) => ({ ...inputs, path: join(folder, "generated.txt") }) }));
`;

const readme = (name: string): string => `# ${name}

A Pulumi provider, written with Corbel.

\`\`\`sh
npm install
npm test             # runs each test/*.test.ts
npm run typecheck    # a build does not check types
npm run build        # out/schema.json, out/sdk/ and out/bin/pulumi-resource-${name}
npm run pack         # the archive that \`pulumi plugin install\` takes
\`\`\`

The provider is in \`src/index.ts\`. Set its \`namespace\` and \`pluginDownloadURL\` before you publish.

## Release

Pushing a tag such as \`v1.0.0\` runs \`${RELEASE_WORKFLOW_PATH}\`. It puts the plugin for every platform
on a GitHub release, and publishes the three SDKs. Before the first one:

1. Commit \`package-lock.json\`.
2. In \`src/index.ts\`, set \`pluginDownloadURL\` to \`github://api.github.com/OWNER/REPOSITORY\`, and
   \`repository\` to \`https://github.com/OWNER/REPOSITORY\`.
3. Add the repository secret \`NPM_TOKEN\`, and add the workflow as a trusted publisher on PyPI.

Corbel is not on npm yet, so \`${VENDOR}\` holds a copy of it. Commit that folder. To move to a newer
Corbel, replace it with the one from a fresh \`corbel new\`, and run \`npm install\`.
`;
