import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GoModule } from "@corbel-tools/corpus";
import { repositoryRoot, terraformProvider } from "@corbel-tools/toolchain";
import { expect, onTestFinished, test } from "vitest";
import { corbel, pulumiEnvironment, scratchFolder } from "../../src/index.ts";

test("a Go program deploys the bridged random provider and the static page", async () => {
  const [random, page, folder] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const entry = join(repositoryRoot, "examples/static-page/src/index.ts");
  await corbel(["bridge", terraformProvider("random"), "--out", random, "--language", "go"]);
  await corbel(["build", entry, "--out", page, "--language", "go"]);

  const module = new GoModule("deploy");
  onTestFinished(() => module.remove());
  module.addSdk({ id: "random", folder: join(random, "sdk/go") });
  module.addSdk({ id: "page", folder: join(page, "sdk/go") });
  module.write("main.go", readFileSync(join(import.meta.dirname, "programs/deploy.go"), "utf8"));
  const env = pulumiEnvironment(folder, [random, page]);
  const { ok, stdout, output } = module.go("run", [".", folder], env);
  expect(ok, output).toBe(true);

  const report = JSON.parse(stdout);
  const { pet, password } = report.outputs;
  expect(report.preview).toEqual({ create: 5 });
  expect(pet.Value).toMatch(/^\w+-\w+-\w+$/);
  expect(password).toEqual({ Value: expect.stringMatching(/^\w{24}$/), Secret: true });
  expect(report.state).toContain(pet.Value);
  expect(report.state).not.toContain(password.Value);
  expect(report.page).toBe(`<h1>${pet.Value}</h1>`);
  expect(JSON.parse(report.settings)).toEqual({
    tier: "pro",
    tags: { foo: "bar", pet: pet.Value },
  });
  expect([report.again, report.destroy]).toEqual([{ same: 5 }, { delete: 5 }]);
  expect(existsSync(report.site)).toBe(false);
});
