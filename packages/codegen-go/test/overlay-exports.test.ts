import { expect, test } from "vitest";
import { readHandWritten } from "../src/plan/hand-written.ts";
import { exportedNames } from "../src/plan/overlay-exports.ts";

test.each([
  ["// type No int\n/*\nfunc No() {}\n*/ type /* No */ A int", "A"],
  ['var A = `\ntype No int\n`\nconst B = "/*"\nvar C = \'"\'\nvar D = "*/"', "A B C D"],
  ["var A, b, C = 1, 2, No\nconst D,\n\tE = 1, 2", "A C D E"],
  ["type (\n    A struct {\n\tNo int\n    }\n    B = No\n)\ntype ( C int; D int )", "A B C D"],
  ["const (\n\tA = iota +\n\tNo\n\tB\n)\nvar (\n\tC = f(\n)\n\tD int\n)", "A B C D"],
  ["func A[No any](No No) (No int) {\ntype No int\n}\nfunc (r *A) No() {}", "A"],
  ["  type A int; func B() {}\nvar C = func() {\nvar No int\n}", "A B C"],
  ["type A[T any] = B[T]\nfunc C() {\n\tfor range 3 {\n\t}\n}\ntype D int", "A C D"],
  ['import No "fmt"\r\ntype Ü int\r\ntype ü int\r\n', "Ü"],
])("%j declares %j", (source, names) => {
  expect(exportedNames(`package a\n${source}\n`).join(" ")).toBe(names);
});

test.each([
  ["a.go", "package a\nvar A = `\n//go:build ignore\n`", 1],
  ["a_test.go", "package a\nvar A int", 0],
  ["m/_a.go", "package a\nvar A int", 0],
  ["a.go", "// Licence.\r\n\r\n//go:build ignore\r\n\r\npackage main\r\nvar A int", 0],
])("%s with %j gives names to %i packages", (path, source, count) => {
  expect(readHandWritten([{ path, contents: Buffer.from(source) }]).size).toBe(count);
});
