import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { delimiter, join } from "node:path";
import { repositoryRoot, terraformProvider, toolchain } from "@corbel-tools/toolchain";
import { test } from "vitest";
import { corbelBin, pulumiEnvironment, scratchFolder, writeFiles } from "../../src/index.ts";
import { dummy, HERE, mirrorRoutes, serve } from "../fetch/support.ts";
import { writeHosts } from "../programs/support.ts";
import { follow } from "./follow.ts";

const tutorial = (name) => readFileSync(join(repositoryRoot, `docs/tutorial-${name}.md`), "utf8");

/** A reader's terminal, which has `corbel` and `pulumi`, but no passphrase and no place for state. */
function terminal() {
  const home = scratchFolder();
  const tools = writeHosts(join(home, "tools"));
  writeFiles(tools, { corbel: `#!/bin/sh\nexec node '${corbelBin}' "$@"\n` });
  chmodSync(join(tools, "corbel"), 0o755);
  const base = pulumiEnvironment(home, []);
  return {
    ...base,
    PATH: tools + delimiter + base.PATH,
    // Without any, the CLI would turn to Pulumi Cloud.
    PULUMI_BACKEND_URL: "file:///dev/null/none",
    PULUMI_CONFIG_PASSPHRASE: undefined,
    CORBEL_CACHE_DIR: join(home, "cache"),
    npm_config_prefer_offline: "true",
    npm_config_ignore_scripts: "true",
    npm_config_audit: "false",
    npm_config_update_notifier: "false",
  };
}

/** Links the toolchain's copy of Pulumi's library, which takes npm a tenth of the time. */
const withLinkedPulumi = (page) =>
  page.replace(
    "npm install @pulumi/pulumi",
    `npm install --offline '${join(toolchain.newestPulumi, "node_modules/@pulumi/pulumi")}'`,
  );

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

test("the TypeScript tutorial", () => follow(tutorial("typescript"), terminal()));

test("the Terraform tutorial, with a mirror in place of the registry", async () => {
  const random = dummy("hashicorp/random", ["3.9.0", "4.0.0"]);
  random.versions["3.9.0"]![HERE] = {
    "terraform-provider-random_v3.9.0": readFileSync(terraformProvider("random")),
  };
  await using mirror = await serve(mirrorRoutes(random));
  const page = tutorial("terraform").replace(
    /^\$ corbel bridge .*/m,
    `$& --mirror http://${mirror.host}/mirror/`,
  );
  await follow(withLinkedPulumi(page), terminal());
});

test("the OpenAPI tutorial, on a port that is free", async () => {
  const page = tutorial("openapi").replaceAll("8787", String(await freePort()));
  await follow(withLinkedPulumi(page), terminal());
});
