import { resolveSpans } from "@corbel/codegen";
import { findDocs } from "@corbel/tf-docs";
import { beforeAll, describe, expect, it } from "vitest";
import { docsOf, documented, type Name } from "./support.ts";

/** A resource, a path in it, and words that its page has there and not at the path's namesakes. */
const SAMPLES: Record<Name, [string, string, string][]> = {
  random: [["Password", "length", "(`minUpper` + `minLower`"]],
  tls: [
    ["SelfSignedCert", "subjects.commonName", "`CN`"],
    ["CertRequest", "subjects.serialNumber", "`SERIALNUMBER`"],
  ],
  postgresql: [
    ["Schema", "policies.role", "who is receiving the policy"],
    ["Schema", "policies", "is cumulative"],
    ["Function", "name", "name of the function"],
    ["Function", "args.name", "name of the argument"],
  ],
  github: [
    ["Repository", "htmlUrl", "URL to the repository"],
    ["Repository", "pages.htmlUrl", "rendered GitHub Pages site"],
    ["Repository", "pages.status", "build status"],
    ["Repository", "pages.source.branch", "publish the site"],
    ["Repository", "securityAndAnalysis.secretScanning.status", "secret scanning on"],
    ["Repository", "securityAndAnalysis.secretScanningPushProtection.status", "push protection"],
    ["RepositoryRuleset", "name", "name of the ruleset"],
    ["RepositoryRuleset", "rules.tagNamePattern.name", "How this rule will appear"],
    ["BranchProtectionV3", "restrictions.users", "push access"],
    [
      "BranchProtectionV3",
      "requiredPullRequestReviews.bypassPullRequestAllowances.users",
      "bypass",
    ],
    ["IssueLabels", "labels.color", "hex code"],
  ],
  vault: [
    ["DatabaseSecretBackendConnection", "redisElasticache.username", "AWS access key id"],
    ["DatabaseSecretBackendConnection", "redis.username", "to authenticate with"],
    ["DatabaseSecretBackendConnection", "hana.connectionUrl", "hanadb"],
    ["DatabaseSecretsMount", "mysqlAuroras.connectionUrl", "mysql"],
    ["DatabaseSecretsMount", "oracles.allowedRoles", "allowed to use this"],
    ["ManagedKeys", "azures.keyName", "Key Vault key"],
    ["JwtAuthBackend", "tunes.listingVisibility", "listing endpoint"],
  ],
  azurerm: [
    ["KubernetesCluster", "defaultNodePool.name", "default Kubernetes Node Pool"],
    ["KubernetesCluster", "defaultNodePool.autoScalingEnabled", "`VirtualMachineScaleSets`"],
    ["KubernetesCluster", "identity.principalId", "Principal ID"],
    ["ApplicationGateway", "probes.name", "Probe"],
    ["ApplicationGateway", "httpListeners.id", "ID of the HTTP Listener"],
    ["LinuxWebApp", "authSettingsV2.githubV2.clientId", "GitHub app"],
    ["LinuxWebApp", "logs.httpLogs.azureBlobStorage.sasUrl", "read/write/list/delete"],
    ["StorageAccount", "timeouts.create", "creating the Storage Account"],
  ],
};

describe.each(Object.keys(SAMPLES) as Name[])("%s", (name) => {
  let schema: any;
  let coverage: Awaited<ReturnType<typeof documented>>["coverage"];
  beforeAll(async () => {
    // Its pages are a sample, and the other thousand resources would only take time.
    const sample = findDocs(docsOf(name)).pages.map(({ stem }) => `${name}_${stem}`);
    ({ schema, coverage } = await documented(name, name === "azurerm" ? sample : undefined));
  });

  it("describes 95% of the resources that have a page, and 85% of their top-level inputs", () => {
    const pages = findDocs(docsOf(name)).pages.filter(({ section }) => section === "resources");
    const resources = Object.entries<any>(schema.resources).flatMap(([token, one]) =>
      coverage.withoutPage.includes(token) ? [] : one,
    );
    const inputs = resources.flatMap((one) => Object.values<any>(one.inputProperties));
    const described = (all: any[]) => all.filter(({ description }) => description).length;
    expect(described(resources) / pages.length).toBeGreaterThanOrEqual(0.95);
    expect(described(inputs) / inputs.length).toBeGreaterThanOrEqual(0.85);
    expect(coverage.inputs).toMatchObject({ total: inputs.length, described: described(inputs) });
    // A provider's schema has descriptions too. The older SDK gives each resource an `id` that no page has.
    expect(coverage.inputs.fromPages / (inputs.length - resources.length)).toBeGreaterThanOrEqual(
      0.85,
    );
  });

  it("describes the data source or ephemeral resource of every such page", () => {
    const { pages } = findDocs(docsOf(name));
    const others = pages.filter(({ section }) => section !== "resources" && section !== "provider");
    expect(coverage.functions.described).toBe(others.length);
    expect(coverage.unmatchedPages).toEqual([]);
  });

  it("leaves no command of Terraform's in a section on importing", () => {
    const all = Object.values<any>(schema.resources)
      .map(({ description = "" }) => description)
      .join("\n");
    expect(all).not.toMatch(/terraform import \S+ \S/);
    if (name !== "tls") expect(all).toContain(`$ pulumi import ${name}:index/`);
  });

  it.each(SAMPLES[name])("describes %s.%s", (resource, path, words) => {
    let holder = Object.entries<any>(schema.resources).find(([token]) =>
      token.endsWith(`:${resource}`),
    )![1];
    let property: any;
    for (const step of path.split(".")) {
      property = holder.properties[step];
      holder = schema.types[(property.items ?? property).$ref?.slice("#/types/".length)];
    }
    expect(resolveSpans(property.description, "nodejs").replaceAll("\n", " ")).toContain(words);
  });
});
