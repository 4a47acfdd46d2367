import { expect, test } from "vitest";
import { surprises } from "../src/judge.ts";

const listed = [{ cause: "The program is wrong.", prints: /undefined: x/, tests: ["a"] }];
const passing = { test: "a", passed: true, output: "" };
const failing = { test: "a", passed: false, output: "main.go:3: undefined: x" };
const panicking = { ...failing, output: "panic" };
const known = ["a"];

test("a pass, a listed failure, and a listed test that was not run are no surprise", () => {
  expect(surprises({ known, ours: [passing], control: [] }, [])).toEqual([]);
  expect(surprises({ known, ours: [failing], control: [failing] }, listed)).toEqual([]);
  expect(surprises({ known, ours: [], control: [] }, listed)).toEqual([]);
});

test.each([
  ["take it off the list", { known, ours: [passing], control: [] }, listed],
  ["no such test", { known: [], ours: [], control: [] }, listed],
  ["is not listed", { known, ours: [failing], control: [failing] }, []],
  ["passes with the official", { known, ours: [failing], control: [passing] }, listed],
  ["not with both", { known, ours: [panicking], control: [failing] }, listed],
  ["not with both", { known, ours: [failing], control: [panicking] }, listed],
])("a run that differs from the list says: %s", (message, run, expected) => {
  expect(surprises(run, expected)).toEqual([expect.stringContaining(message)]);
});
