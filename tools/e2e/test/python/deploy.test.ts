import { join } from "node:path";
import { repositoryRoot, terraformProvider } from "@corbel-tools/toolchain";
import { expect, it } from "vitest";
import { corbel, pulumiEnvironment, scratchFolder } from "../../src/index.ts";
import { here, python } from "./support.ts";

it("deploys the bridged random provider and the static page from Python", async () => {
  const [random, page, folder] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const entry = join(repositoryRoot, "examples/static-page/src/index.ts");
  await corbel(["bridge", terraformProvider("random"), "--out", random, "--language", "python"]);
  await corbel(["build", entry, "--out", page, "--language", "python"]);

  const sdks = [random, page].map((built) => join(built, "sdk/python"));
  const env = {
    ...pulumiEnvironment(folder, [random, page]),
    STATIC_PAGE_ROOT: join(folder, "sites"),
  };
  const report = JSON.parse(await python([here("deploy.py"), folder], sdks, env));
  const { pet, password, url } = report.outputs;

  expect(report.preview).toEqual({ create: 5 });
  expect(pet.value).toMatch(/^\w+-\w+-\w+$/);
  expect(password).toEqual({ value: expect.stringMatching(/^\w{24}$/), secret: true });
  expect(report.state).toContain(pet.value);
  expect(report.state).not.toContain(password.value);
  expect(url.value).toMatch(/^file:.*\/index\.html$/);
  expect(report.files["index.html"]).toBe(`<h1>${pet.value}</h1>`);
  expect(JSON.parse(report.files["site.json"])).toEqual({
    tier: "pro",
    tags: { foo: "bar", pet_name: pet.value },
  });
  expect(report.again).toEqual({ same: 5 });
  expect(report.destroy).toEqual({ delete: 5 });
  expect(report.left).toEqual({});
});
