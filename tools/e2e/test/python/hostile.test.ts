import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pythonEmitter } from "@corbel/codegen-python";
import { propertyRuns, schemaDocument } from "@corbel/testkit";
import { generateAndCompile, loadLanguage } from "@corbel-tools/corpus";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../../src/index.ts";
import { bind, variedSubjects } from "../schema/subjects.ts";
import { partOf, usesOf } from "./hostile-uses.ts";
import { here, python, writeSdk } from "./support.ts";

// Starting Python costs more than checking an SDK, so the cases run as one batch and do not shrink.
const documents = fc.sample(schemaDocument({ dangling: true }), propertyRuns(60));
const packages = documents.map((document) => bind(document));

describe("the Python SDK of a hostile schema", () => {
  it("is never refused: every clash has a rule", () => {
    const findings = packages.flatMap((pkg) => pythonEmitter.check(pkg));
    expect(new Set(findings.map(({ code }) => code))).toEqual(new Set(["python/renamed"]));
  });

  it("imports, with every annotation and public name", async () => {
    const subjects = packages.map((pkg, index) => ({ id: `case-${index}`, package: pkg }));
    subjects.push(...variedSubjects(40));
    expect(await generateAndCompile(await loadLanguage("python"), subjects)).toEqual(new Map());
  });

  it("sends what it is given, and gives back what it receives", async () => {
    const jobs = packages.map((pkg, index) => {
      const folder = writeSdk(pkg);
      const name = readdirSync(folder).find((entry) => entry.startsWith("pulumi_"));
      return { folder, package: name, uses: usesOf(documents[index]!, pkg, index) };
    });
    const file = join(scratchFolder(), "jobs.json");
    writeFileSync(file, JSON.stringify(jobs));
    const lines = (await python([here("hostile.py"), file], [])).trimEnd().split("\n");
    expect(lines).toHaveLength(jobs.length);

    for (const [index, { folder, uses }] of jobs.entries()) {
      const outcomes = JSON.parse(lines[index]!);
      expect.soft(Array.isArray(outcomes), `${folder}: ${outcomes}`).toBe(true);
      if (!Array.isArray(outcomes)) continue;
      for (const [place, { name, expected, secrets }] of uses.entries()) {
        const outcome = outcomes[place];
        expect.soft(partOf(outcome, expected), `${folder}: ${name}`).toEqual(expected);
        for (const key of secrets) {
          const isSecret = JSON.stringify(outcome.sent[key]).match(/1b47061264|"secret":true/);
          expect.soft(isSecret, `${folder}: ${name}: ${key}`).not.toBeNull();
        }
      }
    }
  });
});
