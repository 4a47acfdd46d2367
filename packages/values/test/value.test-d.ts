import { expectTypeOf, test } from "vitest";
import {
  isArray,
  isMarked,
  isObject,
  type Marked,
  type Properties,
  removeMarks,
  secret,
  type Unknown,
  type Unmarked,
  type Value,
} from "../src/index.ts";

test("plain data and special nodes are values, and little else is", () => {
  expectTypeOf({ a: [1, null, secret("x")] }).toExtend<Value>();
  expectTypeOf<undefined>().not.toExtend<Value>();
  expectTypeOf<Date>().not.toExtend<Value>();
  expectTypeOf<Marked>().not.toExtend<Properties>();
  expectTypeOf<Marked>().not.toExtend<Unmarked>();
  expectTypeOf<{ type: "string" }>().not.toExtend<Unknown>();
});

test("guards narrow", () => {
  const value = null as Value;
  if (isMarked(value)) expectTypeOf(value.value).toEqualTypeOf<Unmarked>();
  if (isArray(value)) expectTypeOf(value).toEqualTypeOf<readonly Value[]>();
  if (isObject(value)) expectTypeOf(removeMarks(value).value).toEqualTypeOf<Properties>();
});
