// The tests run in order, on one server and one stack that has all seven resources.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, toolchain } from "@corbel-tools/toolchain";
import { afterAll, beforeAll, expect, test } from "vitest";
import {
  corbel,
  createStack,
  loadSdk,
  pulumiEnvironment,
  run,
  scratchFolder,
  writeFiles,
} from "../../src/index.ts";
import { startGitea } from "./gitea-server.ts";

const out = scratchFolder();
const SECRETS = ["hook-signing-key-1", "Bearer hook-header-2", "deploy-key-value-3"];
const REPO = "/repos/acme/app";
let gitea: Awaited<ReturnType<typeof startGitea>>;
let env: Record<string, string>;
let main: Awaited<ReturnType<typeof createStack>>;
let sdk;

/** Every value is spelled as Gitea does not give it back. */
function programWith(edits: any = {}, importIds: Record<string, string> = {}) {
  const make = (type: string, args: object, options = {}) =>
    new sdk[type](type, { ...args, ...edits[type] }, { import: importIds[type], ...options });
  return async () => {
    const org = make("Organization", {
      name: "Acme",
      email: "Team@Example.test",
      website: "https://acme.example.test",
    });
    const organization = org.name.apply((name) => name.toUpperCase());
    const repo = make("Repository", {
      organization,
      name: "app",
      hasWiki: false,
      topics: ["Web", "api"],
    });
    const team = make("Team", {
      organization,
      name: "Devs",
      allRepositories: true,
      access: { "repo.code": "write" },
    });
    const repositoryId = repo.id;
    make("Label", { repositoryId, name: "bug", color: "#F00", description: "Broken" });
    make("Hook", {
      repositoryId,
      config: { url: `${gitea.url}/hook`, secret: SECRETS[0] },
      events: ["release", "issues", "pull_request_only"],
      authorization: SECRETS[1],
      active: false,
    });
    const rule = {
      rule: "release/*",
      statusChecks: ["test", "lint"],
      pushTeams: ["owners", "devs"],
    };
    make("BranchProtection", { repositoryId, ...rule }, { dependsOn: team });
    make("ActionsSecret", {
      repositoryId,
      name: "deploy_key",
      value: SECRETS[2],
      description: "For CD",
    });
    return { branch: repo.defaultBranch };
  };
}

async function stored({ stack } = main): Promise<Record<string, any>> {
  const { resources } = (await stack.exportStack()).deployment;
  const ours = resources.filter(({ type }) => type.startsWith("gitea:"));
  return Object.fromEntries(ours.map((resource) => [resource.type.split(":")[2], resource]));
}

const pick = (resources: Record<string, any>, key: string) =>
  Object.fromEntries(Object.entries(resources).map(([type, resource]) => [type, resource[key]]));

/** Runs an operation, and gives each resource's steps with the paths that they change. */
async function stepsOf(operation: (options: any) => Promise<unknown>) {
  const steps: Record<string, string> = {};
  await operation({
    onEvent({ resourcePreEvent }) {
      const { type = "", op, detailedDiff } = resourcePreEvent?.metadata ?? {};
      if (!type.startsWith("gitea:") || !["import", "update", "replace"].includes(op)) return;
      steps[type.split(":")[2]] = [op, ...Object.keys(detailedDiff ?? {}).sort()].join(" ");
    },
  });
  return steps;
}

beforeAll(async () => {
  gitea = await startGitea();
  const entry = join(repositoryRoot, "examples/gitea/src/index.ts");
  await corbel(["build", entry, "--out", out, "--language", "nodejs"]);
  sdk = loadSdk(out);
  env = { GITEA_URL: gitea.url, GITEA_TOKEN: gitea.token };
  main = await createStack([out], { program: programWith(), env });
});

afterAll(() => gitea?.stop());

test("all seven are created, and plan nothing before or after a refresh", async () => {
  const { summary, outputs } = await main.stack.up();
  expect([summary.resourceChanges, outputs.branch?.value]).toEqual([{ create: 8 }, "main"]);
  const before = await stored();
  await main.stack.preview({ expectNoChanges: true });
  await main.stack.refresh({ expectNoChanges: true });
  await main.stack.preview({ expectNoChanges: true });
  const after = await stored();
  expect(pick(after, "inputs")).toEqual(pick(before, "inputs"));
  expect(after.Label.outputs.color).toBe("#F00");
  for (const secret of [...SECRETS, gitea.token]) expect(main.stateFile()).not.toContain(secret);
});

test("drift in each is repaired, and what the program never set is left alone", async () => {
  const ids = pick(await stored(), "id");
  const [label, hook] = [ids.Label, ids.Hook].map((id) => id.split("/")[1]);
  const rule = `${REPO}/branch_protections/release%2F*`;
  const { api } = gitea;
  await api("PATCH", "/orgs/acme", { description: "Theirs" });
  await api("PUT", `${REPO}/topics/extra`);
  await api("PATCH", `/teams/${ids.Team}`, { name: "Devs", units_map: { "repo.code": "read" } });
  await api("PATCH", `${REPO}/labels/${label}`, { color: "00ff00" });
  await api("PATCH", `${REPO}/hooks/${hook}`, {
    events: ["release", "issues", "pull_request_only"],
  });
  await api("PATCH", rule, { status_check_contexts: ["lint"] });
  await api("PUT", `${REPO}/actions/secrets/DEPLOY_KEY`, { data: "theirs", description: "Theirs" });

  await main.stack.refresh();
  expect(await stepsOf((options) => main.stack.up(options))).toEqual({
    Organization: "update website",
    Repository: "update topics[2]",
    Team: 'update access["repo.code"]',
    Label: "update color",
    Hook: "update authorization",
    BranchProtection: "update statusChecks[0]",
    ActionsSecret: "update description",
  });
  expect(await api("GET", "/orgs/acme")).toMatchObject({
    description: "Theirs",
    website: "https://acme.example.test",
  });
  await main.stack.preview({ refresh: true, expectNoChanges: true });
});

test("each is imported by the program, which then only sends what cannot be read", async () => {
  const ids = pick(await stored(), "id");
  const { stack } = await createStack([out], { program: programWith({}, ids), env });
  expect(await stepsOf((options) => stack.up(options))).toEqual({
    ...Object.fromEntries(Object.keys(ids).map((type) => [type, "import"])),
    Hook: "update",
    ActionsSecret: "update value",
  });
  await stack.preview({ expectNoChanges: true });
});

test("each is imported by pulumi import, with the same result", async () => {
  const ids = { ...pick(await stored(), "id"), Repository: "acme/app" };
  const other = await createStack([out], { program: programWith(), env });
  const resources = Object.entries(ids).map(([name, id]) => ({
    type: `gitea:index:${name}`,
    name,
    id,
    version: "0.1.0",
  }));
  // A project that names a runtime would need that language's plugin.
  const project = scratchFolder({ isolated: true });
  writeFiles(project, {
    "Pulumi.yaml": "name: e2e\n",
    "import.json": JSON.stringify({ resources }),
  });
  cpSync(join(other.folder, "Pulumi.test.yaml"), join(project, "Pulumi.test.yaml"));
  const flags =
    "--file import.json --yes --skip-preview --generate-code=false --protect=false --stack test";
  await run(toolchain.pulumi, ["import", ...flags.split(" ")], {
    cwd: project,
    env: other.stack.workspace.envVars,
  });
  expect(await stepsOf((options) => other.stack.up(options))).toEqual({
    Hook: "update",
    ActionsSecret: "update value",
  });
  expect(pick(await stored(other), "inputs")).toEqual(pick(await stored(), "inputs"));
});

test("the CLI lists repositories by ids that can be imported", async () => {
  const folder = scratchFolder();
  // Given only a name, the CLI would look for the plugin in its registry.
  const plugin = join(out, "bin/pulumi-resource-gitea");
  const args = [
    "do",
    "--package",
    plugin,
    "gitea:index:Repository",
    "list",
    "--organization",
    "acme",
    "--all",
  ];
  const listed = await run(toolchain.pulumi, args, {
    cwd: folder,
    env: { ...pulumiEnvironment(folder, [out]), ...env },
  });
  expect(JSON.parse(listed)).toEqual([{ id: (await stored()).Repository.id, name: "Acme/app" }]);
});

test("each is updated or replaced, and then destroyed", async () => {
  const program = programWith({
    Organization: { website: undefined, visibility: "limited" },
    Repository: { name: "shop", topics: ["api", "new", "web"] },
    Team: { description: "Builders" },
    Label: { color: "ff0000", description: undefined },
    Hook: { config: { url: `${gitea.url}/hook`, secret: "another-signing-key" } },
    BranchProtection: { rule: "main" },
    ActionsSecret: { name: "ship_key" },
  });
  expect(await stepsOf((options) => main.stack.up({ ...options, program }))).toEqual({
    Organization: "update visibility website",
    Repository: "update name topics[1]",
    Team: "update description",
    Label: "update description",
    Hook: "replace config.secret",
    BranchProtection: "replace rule",
    ActionsSecret: "replace name",
  });
  const get = (path: string) => gitea.api("GET", `/repos/acme/shop/${path}`);
  expect(await gitea.api("GET", "/orgs/acme")).toMatchObject({ website: "" });
  expect(await get("labels")).toMatchObject([{ description: "" }]);
  expect(await get("hooks")).toHaveLength(1);
  expect(await get("branch_protections")).toMatchObject([{ rule_name: "main" }]);
  expect(await get("actions/secrets")).toMatchObject([{ name: "SHIP_KEY" }]);
  await main.stack.preview({ program, refresh: true, expectNoChanges: true });

  await main.stack.destroy();
  expect(await gitea.api("GET", "/admin/orgs")).toEqual([]);
});
