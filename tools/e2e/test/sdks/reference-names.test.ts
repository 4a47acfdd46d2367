// The names that reference pages show, against those that are read back from the generated SDKs.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { type MemberNames, sdkResources, writeTree } from "@corbel/codegen";
import { goEmitter } from "@corbel/codegen-go";
import { nodejsEmitter } from "@corbel/codegen-nodejs";
import { pythonEmitter } from "@corbel/codegen-python";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../../src/index.ts";
import { readApi } from "../go/api.ts";
import { exportedNames } from "../nodejs/support.ts";
import { here, python } from "../python/support.ts";
import { bind, variedSubjects } from "../schema/subjects.ts";

const string = { type: "string" };
const ref = (name) => ({ $ref: `#/types/acme:netWork:${name}` });
const clashing = bind({
  name: "acme",
  version: "2.0.0",
  config: { variables: { apiKey: string } },
  types: {
    "acme:netWork:Zone": { type: "object", properties: { elementType: string, mode: ref("Mode") } },
    "acme:netWork:Mode": { ...string, enum: [{ value: "tags-only" }] },
  },
  resources: {
    "acme:netWork:Zone": {
      inputProperties: { lambda: string, resourceName: string, zone: ref("Zone") },
      properties: { dnsName: string },
      methods: { flushAll: "acme:netWork:Zone/flushAll" },
    },
  },
  functions: {
    "acme:netWork:getZone": {
      inputs: { properties: { zoneId: string } },
      outputs: { properties: { dnsName: string } },
    },
    "acme:netWork:Zone/flushAll": {
      inputs: {
        properties: { __self__: { $ref: "#/resources/acme:netWork:Zone" }, dryRun: string },
      },
    },
  },
});
const varied = variedSubjects(12).filter(({ id }) => id.startsWith("varied"));
const packages = [clashing, ...varied.map((subject) => subject.package)];

/** For each SDK's folder, a test of whether it has `name` where `from` is imported. */
const readers = {
  nodejs: (folders) =>
    folders.map((folder) => {
      const names = exportedNames(join(folder, "index.d.ts"));
      const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
      return (name, from = manifest.name) =>
        from === manifest.name && (names.has(name) || names.has(`${name}?`));
    }),
  python: async (folders) =>
    JSON.parse(await python([here("public_names.py"), ...folders], [])).map((list) => {
      const names = new Set(list.map((name) => name.replace(/\((?:\d+:)?(.*?)=?\)$/, ".$1")));
      return (name, from = list[0].split(/[./]/)[0]) => names.has(`${from}.${name}`);
    }),
  go: (folders) =>
    folders.map((folder) => {
      const api = readApi(folder, "none");
      const marker = readdirSync(folder, { recursive: true, encoding: "utf8" }).find((path) =>
        path.endsWith("pulumi-plugin.json"),
      )!;
      const module = /^module (.*)/.exec(readFileSync(join(folder, "go.mod"), "utf8"))![1]!;
      const root = posix.join(module, posix.dirname(marker));
      return (name, from = `${root}/config`) => {
        const inside = posix.relative(root, from) || ".";
        const bare = name.replace(/^[^.]*\./, "");
        // Modules that refer to each other are declared in one package, and reached by aliases.
        return [inside, "internal/cycle1", "internal/cycle2"].some((home) =>
          api.has(`${home} ${bare}`),
        );
      };
    }),
};

describe.each([nodejsEmitter, pythonEmitter, goEmitter])("in $language", (emitter) => {
  const { language } = emitter;

  it("each name on the pages is in the SDK", async () => {
    const folders = packages.map((pkg) => {
      const folder = scratchFolder();
      writeTree(folder, emitter.emit(pkg));
      return folder;
    });
    const tests = await readers[language](folders);
    const missing = packages.flatMap((pkg, at) => {
      const has = tests[at];
      const lacking = (own: MemberNames, from = own.from): string[] => {
        const inner = [...(own.properties ?? []).map(({ name }) => name), ...(own.values ?? [])];
        // Go's enum members stand beside their type, and not inside it.
        const isBeside = language === "go" && own.values;
        const owners = isBeside ? own.names.map((name) => name.split(".")[0]) : own.names;
        return [
          ...own.names.filter((name) => !has(name, from)),
          ...inner
            .filter((name) => !owners.some((owner) => has(`${owner}.${name}`, from)))
            .map((name) => `${own.names[0]}: ${name}`),
          ...(own.methods ?? []).flatMap((method) => lacking(method, from)),
        ];
      };
      const names = emitter.referenceNames!(pkg);
      const members = [...sdkResources(pkg), ...pkg.functions, ...pkg.types];
      return [
        ...members.flatMap((member) => names.of(member) ?? []).flatMap((own) => lacking(own)),
        ...names.config!.map(({ name }) => name).filter((name) => !has(name)),
      ].map((name) => `${at} ${name}`);
    });
    expect(missing).toEqual([]);
  });

  it("a name that had to change is shown as it is", () => {
    const names = emitter.referenceNames!(clashing);
    const all = ({ names, properties = [], values = [], methods = [] }: MemberNames) =>
      [...names, ...properties.map(({ name }) => name), ...values, ...methods.map(all)].join(" ");
    const { resources, functions, types } = clashing;
    const shown = [...resources, ...functions, ...types].map((member) => all(names.of(member)!));
    expect([...shown, names.config![0]!.name]).toEqual(EXPECTED[language]);
  });
});

const EXPECTED = {
  nodejs: [
    "network.Zone network.ZoneArgs lambda resourceName zone dnsName network.Zone.flushAll network.Zone.FlushAllArgs dryRun",
    "network.getZone network.getZoneOutput network.GetZoneArgs network.GetZoneResult zoneId dnsName",
    "network.Mode Tags_only",
    "types.input.network.ZoneArgs elementType mode",
    "config.apiKey",
  ],
  python: [
    "network.Zone network.ZoneInitArgs lambda_ resource_name_ zone dns_name network.Zone.flush_all dry_run",
    "network.get_zone network.get_zone_output network.GetZoneResult zone_id dns_name",
    "network.Mode TAGS_ONLY",
    "network.ZoneArgs element_type mode",
    "config.api_key",
  ],
  go: [
    "network.Zone network.NewZone network.ZoneArgs DnsName Lambda ResourceName Zone network.Zone.FlushAll network.ZoneFlushAllArgs DryRun",
    "network.LookupZone network.LookupZoneOutput network.LookupZoneArgs network.LookupZoneResult ZoneId DnsName",
    "network.Mode Mode_Tags_Only",
    "network.ZoneType network.ZoneTypeArgs ElementType_ Mode",
    "config.GetApiKey",
  ],
};
