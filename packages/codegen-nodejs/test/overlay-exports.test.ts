import { expect, test } from "vitest";
import { exportedNames } from "../src/plan/overlay-exports.ts";
import { bind, emit } from "./support.ts";

const read = (source: string, path = "a.ts") =>
  [...exportedNames({ path, contents: Buffer.from(source) })]
    .map(([name, kind]) => (kind === "type" ? `type ${name}` : name))
    .join(", ");

test.each([
  ["// export const no = 1\n/* export type No = 1 */ export /* { */ const a = 1;", "a"],
  [`const s = "export const no = 1", t = '{'; export const a = "//"; export let b;`, "a, b"],
  [`const s = \`\${\`export const no = 1; {\`}\`; export const a = 1;`, "a"],
  ["function f(s) { return /['{]/.test(s); }\nexport const a = 1, b = `'`;", "a, b"],
  ["const half = 4 / 2; export const a = half / 2;", "a"],
  ["export const a = 1,\n  b = { c: 2, d: 3 },\n  e = new Map<string, number>();", "a, b, e"],
  ["export const { a, b: [c = 1, , ...d], ...e } = source;", "a, c, d, e"],
  ["export\n  async\tfunction*\n  a() {}\nexport abstract class\nB<T> {}", "a, B"],
  ["export {\n  a, // b,\n  c as d,\n  type E,\n  f as default,\n} from './x';", "a, d, type E"],
  [
    "interface A {}\nimport type { B } from 'b';\nconst c = 1;\nexport { A, B, c };",
    "type A, type B, c",
  ],
  ["export const A = 1;\nexport type A = 1;\nexport type B = 1;\nexport const B = 1;", "A, B"],
  [
    "export namespace A.B { export type No = 1 }\nexport namespace C { export let no }",
    "type A, C",
  ],
  ["declare module './x' { export interface No {} }\ndeclare global { var no: 1 }", ""],
  ["export * as a from 'a'; export type * as B from 'b'; export * from 'c';", "a, type B"],
  ["@sealed export class A { @log accessor b = <T>c; }\nexport default class No {}", "A"],
  ["\ufeffexport const é = 1;\r\nexport enum B {}\r\n", "é, B"],
])("%j exports %j", (source, names) => {
  expect(read(source)).toBe(names);
});

test("a type file's declarations need no bodies", () => {
  expect(read("export const a: 1, b: 2;\nexport function c(): void;", "a.d.ts")).toBe("a, b, c");
});

test.each(["net/a.ts", "net/a.d.ts"])("a syntax error in %s has its place", (file) => {
  const location = { file, line: 2, column: 16, lineText: "export type é =;" };
  expect(() => emit(bind({}), { [file]: "\r\nexport type é =;\r\n" })).toThrow(
    expect.objectContaining({
      diagnostics: [
        expect.objectContaining({
          code: "nodejs/overlay-syntax",
          location: expect.objectContaining(location),
        }),
      ],
    }),
  );
});
