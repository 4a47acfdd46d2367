import { goEmitter } from "@corbel/codegen-go";
import { hasErrors } from "@corbel/diagnostics";
import { propertyRuns, schemaDocument } from "@corbel/testkit";
import { generateAndCompile, loadLanguage } from "@corbel-tools/corpus";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bind, variedSubjects } from "../schema/subjects.ts";
import { awkwardSchemas } from "./awkward-schemas.ts";

// Schemas are sampled and compiled in one batch: a run of `go` for each would take minutes.
test("whatever check accepts is gofmt-clean, passes go vet and runs its init", async () => {
  const sampled = fc.sample(schemaDocument({ dangling: true, maxMembers: 8 }), propertyRuns(12));
  const schemas = [...awkwardSchemas, ...sampled];
  const subjects = schemas.map((schema, index) => ({ id: `s${index}`, package: bind(schema) }));
  subjects.push(...variedSubjects(5));
  expect(subjects.filter((subject) => hasErrors(goEmitter.check(subject.package)))).toEqual([]);

  const failures = await generateAndCompile(await loadLanguage("go"), subjects);
  const [first] = failures.keys();
  expect([...failures], JSON.stringify(schemas[Number(first?.slice(1))])).toEqual([]);
});
