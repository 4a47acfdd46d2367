// The manual's examples, on the real servers. The tests run in order, on one stack with every resource.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openApiDocuments, repositoryRoot } from "@corbel-tools/toolchain";
import { afterAll, beforeAll, expect, test } from "vitest";
import { corbel, createStack, loadSdk, scratchFolder, writeFiles } from "../../src/index.ts";
import { startGitea } from "../authoring/gitea-server.ts";
import { startMeilisearch } from "./meilisearch-server.ts";

const configOf = (name: string) => join(repositoryRoot, `examples/openapi/${name}.yaml`);
const outs = { gitea: scratchFolder(), meilisearch: scratchFolder() };
const SECRETS = ["Bearer hook-header-1", "deploy-key-value-2", "user-password-3"];
const IN_REPOSITORY = [
  "Label",
  "Milestone",
  "Issue",
  "Hook",
  "BranchProtection",
  "Variable",
  "Secret",
];
const ALL = [
  "Organization",
  "Repository",
  "Team",
  "User",
  "Application",
  "Index",
  "Settings",
  "Key",
].concat(IN_REPOSITORY);
const each = (step: string, types = ALL) => Object.fromEntries(types.map((type) => [type, step]));

/** The steps between the create and the destroy take most of a minute. */
const longTest = test.runIf(process.env.CORBEL_OPENAPI === "all");

let gitea: Awaited<ReturnType<typeof startGitea>>;
let meilisearch: Awaited<ReturnType<typeof startMeilisearch>>;
let main: Awaited<ReturnType<typeof createStack>>;
let sdk;

/** Several values are spelled as the servers do not give them back. */
function programWith(edits: any = {}, importIds: Record<string, string> = {}) {
  const make = (type: string, args: object) =>
    new sdk[type](type, { ...args, ...edits[type] }, { import: importIds[type] });
  return async () => {
    const website = "https://acme.example.test";
    const { username: org } = make("Organization", { username: "acme", website });
    const { name: repo } = make("Repository", { org, name: "app", hasWiki: false });
    make("Team", { org, name: "Devs", description: "Ours", unitsMap: { "repo.code": "write" } });
    const parent = { owner: org, repo };
    const label = make("Label", {
      ...parent,
      name: "bug",
      color: "#FF0000",
      description: "Broken",
    });
    const dueOn = "2031-01-01T14:00:00+02:00";
    const milestone = make("Milestone", { ...parent, title: "One", dueOn });
    const ids = { labels: [label.labelId], milestone: milestone.milestoneId };
    make("Issue", { ...parent, title: "It breaks", ...ids });
    make("Hook", {
      ...parent,
      type: "gitea",
      config: { url: `${gitea.url}/hook`, content_type: "json" },
      events: ["release", "push", "fork"],
      authorizationHeader: SECRETS[0],
    });
    make("BranchProtection", { ...parent, ruleName: "release/*", requiredApprovals: 1 });
    make("Variable", { ...parent, name: "stage", value: "test" });
    make("Secret", { ...parent, name: "deploy_key", data: SECRETS[1], description: "For CD" });
    make("User", {
      username: "ada",
      loginName: "ada",
      email: "Ada@Example.test",
      fullName: "Ada",
      password: SECRETS[2],
    });
    make("Application", {
      name: "Portal",
      redirectUris: [`${gitea.url}/back`],
      confidentialClient: true,
    });

    const { uid: indexUid } = make("Index", { uid: "movies", primaryKey: "id" });
    make("Settings", {
      indexUid,
      filterableAttributes: ["year", "genre"],
      rankingRules: ["typo", "words"],
      typoTolerance: { minWordSizeForTypos: { oneTypo: 4 } },
    });
    make("Key", { name: "Search", actions: ["search"], indexes: [indexUid] });
  };
}

async function newStack(program) {
  const made = await createStack(Object.values(outs), { program });
  const headers = (value: string) => ({
    value: JSON.stringify({ Authorization: value }),
    secret: true,
  });
  await made.stack.setAllConfig({
    "gitea:baseUrl": { value: `${gitea.url}/api/v1` },
    "gitea:headers": headers(`token ${gitea.token}`),
    "meilisearch:baseUrl": { value: meilisearch.url },
    "meilisearch:headers": headers(`Bearer ${meilisearch.key}`),
  });
  return made;
}

/** One member of each resource's record, by type. */
async function stored(member: string): Promise<Record<string, any>> {
  const { resources } = (await main.stack.exportStack()).deployment;
  const ours = resources.filter(({ type }) => !type.startsWith("pulumi:"));
  return Object.fromEntries(
    ours.map((resource) => [resource.type.split(":")[2], resource[member]]),
  );
}

/** Runs `up`, and gives each resource's step, with the paths that an update changes. */
async function up(options = {}, { stack } = main) {
  const steps: Record<string, string> = {};
  const { stdout } = await stack.up({
    ...options,
    onEvent({ resourcePreEvent }) {
      const { type = "pulumi:", op = "", detailedDiff } = resourcePreEvent?.metadata ?? {};
      if (type.startsWith("pulumi:") || !/^(create|import|update|replace)$/.test(op)) return;
      const paths = op === "update" ? Object.keys(detailedDiff ?? {}).sort() : [];
      steps[type.split(":")[2]] = [op, ...paths].join(" ");
    },
  });
  expect(stdout).not.toContain("still shows");
  return steps;
}

const plansNothing = (options = {}) =>
  main.stack.preview({ ...options, refresh: true, expectNoChanges: true });

/** The paths of the objects in a repository. */
async function pathsIn(repository: string): Promise<Record<string, string>> {
  const ids = await stored("id");
  const under = ["labels", "milestones", "issues", "hooks", "branch_protections"].concat(
    "actions/variables",
    "actions/secrets",
  );
  return Object.fromEntries(
    IN_REPOSITORY.map((type, at) => [
      type,
      `${repository}/${under[at]}/${ids[type].split("/")[2]}`,
    ]),
  );
}

beforeAll(async () => {
  gitea = await startGitea();
  meilisearch = await startMeilisearch();
  const folder = scratchFolder();
  writeFiles(folder, { "gitea.json": await (await fetch(`${gitea.url}/swagger.v1.json`)).text() });
  const documents = {
    gitea: join(folder, "gitea.json"),
    meilisearch: openApiDocuments().find(({ name }) => name === "meilisearch")!.file,
  };
  for (const [name, out] of Object.entries(outs)) {
    const flags = ["--config", configOf(name), "--out", out, "--language", "nodejs"];
    await corbel(["openapi", documents[name], ...flags]);
  }
  const classes = Object.values(outs).map(loadSdk<object>);
  sdk = Object.fromEntries(ALL.map((type) => [type, classes.find((one) => type in one)![type]]));
  main = await newStack(programWith());
});

afterAll(() => Promise.all([gitea?.stop(), meilisearch?.stop()]));

test("the two configs have at most 150 lines, and the manual shows them", () => {
  const configs = Object.keys(outs).map((name) => readFileSync(configOf(name), "utf8"));
  expect(configs.join("").split("\n").length).toBeLessThanOrEqual(150);
  const manual = readFileSync(join(repositoryRoot, "docs/openapi-at-run-time.md"), "utf8");
  for (const config of configs) expect(manual).toContain(config);
});

test("all are created, and plan nothing before or after a refresh", async () => {
  expect(await up()).toEqual(each("create"));
  const before = await stored("inputs");
  await main.stack.preview({ expectNoChanges: true });
  await main.stack.refresh({ expectNoChanges: true });
  expect(await stored("inputs")).toEqual(before);
  expect(await gitea.api("GET", "/repos/acme/app")).toMatchObject({ has_wiki: false });

  const { Application, Key } = await stored("outputs");
  const made = [Application.clientSecret, Key.key].map(({ plaintext }) => JSON.parse(plaintext));
  expect(made).toEqual([expect.stringMatching(/^gto_/), expect.stringMatching(/^[\da-f]{64}$/)]);
  for (const secret of [...SECRETS, ...made, gitea.token, meilisearch.key])
    expect(main.stateFile()).not.toContain(secret);
});

longTest("a second stack cannot create what exists, and imports all of it", async () => {
  const other = await newStack(programWith());
  const target = ["Organization", "User", "Index"].map((type) => `**::${type}`);
  const failure = await other.stack.up({ target, continueOnError: true }).catch(String);
  for (const id of ["acme", "ada", "movies"]) expect(failure).toContain(`"${id}" exists already`);

  // What cannot be read is sent by the first update.
  const program = programWith({}, await stored("id"));
  expect(await up({ program }, other)).toEqual({
    ...each("import"),
    Secret: "update data",
    User: "update password",
  });
  await other.stack.preview({ program, expectNoChanges: true });
});

longTest("drift in each is repaired, and what the program never set is left alone", async () => {
  const [ids, paths] = [await stored("id"), await pathsIn("/repos/acme/app")];
  const { api } = gitea;
  await api("PATCH", "/orgs/acme", { description: "Theirs" });
  await api("PATCH", "/repos/acme/app", { has_wiki: true, description: "Theirs" });
  await api("PATCH", `/teams/${ids.Team.split("/")[1]}`, { name: "Devs", description: "Theirs" });
  await api("PATCH", paths.Label!, { color: "00ff00" });
  await api("PATCH", paths.Milestone!, { due_on: "2032-01-01T00:00:00Z" });
  await api("PATCH", paths.Issue!, { title: "Theirs" });
  await api("PATCH", paths.Hook!, {
    events: ["release", "push"],
    authorization_header: SECRETS[0],
  });
  await api("PATCH", paths.BranchProtection!, { required_approvals: 0 });
  await api("PUT", paths.Variable!, { value: "theirs" });
  await api("PUT", paths.Secret!, { data: "theirs", description: "Theirs" });
  await api("PATCH", "/admin/users/ada", { login_name: "ada", full_name: "Theirs" });
  const application = {
    name: "Theirs",
    redirect_uris: [`${gitea.url}/back`],
    confidential_client: true,
  };
  await api("PATCH", `/user/applications/oauth2/${ids.Application}`, application);
  await meilisearch.api("PATCH", "/indexes/movies", { primaryKey: "theirs" });
  await meilisearch.api("PATCH", "/indexes/movies/settings", {
    rankingRules: ["words", "typo"],
    typoTolerance: { enabled: false },
  });
  await meilisearch.api("PATCH", `/keys/${ids.Key}`, { name: "Theirs" });

  expect(await up({ refresh: true })).toEqual({
    Organization: "update website",
    Repository: "update hasWiki",
    Team: "update description",
    Label: "update color",
    Milestone: "update dueOn",
    Issue: "update title",
    Hook: "update events[2]",
    BranchProtection: "update requiredApprovals",
    Variable: "update value",
    Secret: "update description",
    User: "update fullName",
    Application: "update name",
    Index: "update primaryKey",
    Settings: "update rankingRules[0] rankingRules[1]",
    Key: "update name",
  });
  const website = "https://acme.example.test";
  expect(await api("GET", "/orgs/acme")).toMatchObject({ description: "Theirs", website });
  expect(await api("GET", "/repos/acme/app")).toMatchObject({
    description: "Theirs",
    has_wiki: false,
  });
  expect(await meilisearch.api("GET", "/indexes/movies/settings")).toMatchObject({
    rankingRules: ["typo", "words"],
    typoTolerance: { enabled: false },
  });
  await plansNothing();
});

const updated = {
  Organization: { website: undefined },
  Repository: { name: "shop" },
  Team: { unitsMap: { "repo.code": "read" } },
  Label: { description: undefined },
  Milestone: { state: "closed" },
  Issue: { body: "Badly." },
  Hook: { active: true },
  BranchProtection: { requiredApprovals: 2 },
  Variable: { value: "live" },
  Secret: { data: "another-deploy-key" },
  User: { location: "London" },
  Application: { name: "Gateway" },
  Index: { primaryKey: "imdb" },
  Settings: { filterableAttributes: undefined },
  Key: { description: "For the site" },
};

longTest("each is updated, and a repository that is renamed keeps what is in it", async () => {
  const program = programWith(updated);
  const steps = await up({ program });
  expect(
    Object.keys(steps)
      .filter((type) => steps[type]!.startsWith("update"))
      .sort(),
  ).toEqual(ALL.toSorted());
  const paths = await pathsIn("/repos/acme/shop");
  const { api } = gitea;
  expect(await api("GET", "/orgs/acme")).toMatchObject({ website: "" });
  expect(await api("GET", "/repos/acme/shop/labels")).toMatchObject([{ description: "" }]);
  expect(await api("GET", paths.Issue!)).toMatchObject({
    body: "Badly.",
    labels: [{ name: "bug" }],
  });
  expect(await api("GET", paths.Hook!)).toMatchObject({
    active: true,
    authorization_header: SECRETS[0],
  });
  expect(await api("GET", paths.Variable!)).toMatchObject({ data: "live" });
  expect(await meilisearch.api("GET", "/indexes/movies/settings/filterable-attributes")).toEqual(
    [],
  );
  await plansNothing({ program });
});

const moved = programWith({
  ...updated,
  Organization: { username: "other" },
  User: { username: "eve", loginName: "eve", email: "eve@example.test" },
  Index: { uid: "films" },
});

longTest("each is replaced", async () => {
  const steps = await up({ program: moved, replace: ["**::Application"] });
  expect(steps).toEqual(each("replace"));
  expect(await gitea.api("GET", "/admin/orgs")).toMatchObject([{ name: "other" }]);
  expect(await gitea.api("GET", "/user/applications/oauth2")).toHaveLength(1);
  expect((await meilisearch.api("GET", "/indexes")).results).toMatchObject([{ uid: "films" }]);
  await plansNothing({ program: moved });
});

longTest("each that somebody else deletes is made again", async () => {
  const [ids, paths] = [await stored("id"), await pathsIn("/repos/other/shop")];
  const team = `/teams/${ids.Team.split("/")[1]}`;
  const others = [team, "/admin/users/eve", `/user/applications/oauth2/${ids.Application}`];
  for (const path of [...Object.values(paths), ...others]) await gitea.api("DELETE", path);
  for (const path of ["/indexes/films", `/keys/${ids.Key}`]) await meilisearch.api("DELETE", path);
  const parents = ["Organization", "Repository"];
  const children = ALL.filter((type) => !parents.includes(type));
  expect(await up({ program: moved, refresh: true })).toEqual(each("create", children));

  for (const path of ["/repos/other/shop", "/orgs/other"]) await gitea.api("DELETE", path);
  const lost = [...parents, "Team", ...IN_REPOSITORY];
  expect(await up({ program: moved, refresh: true })).toEqual(each("create", lost));
});

test("all are destroyed", async () => {
  const { Key } = await stored("id");
  await main.stack.destroy();
  for (const path of ["/admin/orgs", "/user/applications/oauth2"])
    expect(await gitea.api("GET", path)).toEqual([]);
  expect(await gitea.api("GET", "/admin/users")).toMatchObject([{ login: "boss" }]);
  expect((await meilisearch.api("GET", "/indexes")).results).toEqual([]);
  await expect(meilisearch.api("GET", `/keys/${Key}`)).rejects.toThrow("404");
});
