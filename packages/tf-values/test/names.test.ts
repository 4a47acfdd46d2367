import { expect, test } from "vitest";
import { camelCase, mapBlock, singular, toPulumiPath } from "../src/index.ts";
import { plural } from "../src/inflect.ts";
import { attribute, block, child, text } from "./support.ts";

const pairs = (list: string) =>
  list.split(/\s+/).map((pair) => pair.split(":") as [string, string]);
const strings = attribute(["list", "string"]);
const names = (...args: Parameters<typeof mapBlock>) =>
  mapBlock(...args).fields.map(({ name }) => name);

test("underscores go, except at either end", () => {
  const cases = pairs("min_upper:minUpper a_1:a1 a__b:aB _a_b:_aB __a:__a a_:a_ a__:a_ x_Y:xY _:_");
  expect(cases.map(([key]) => [key, camelCase(key)])).toEqual(cases);
});

test("plurals are those of Pulumi's published packages", () => {
  const cases = pairs(`rule:rules status:statuses quiz:quizzes mouse:mice index:indices
    matrix:matrices prefix:prefixes match:matches address:addresses policy:policies key:keys
    shelf:shelves ref:reves analysis:analyses medium:media criterium:criteria person:people
    human:humen child:children radius:radii bus:buses alias:aliases axis:axes tags:tags data:datas
    schema:schemas series:series information:information contact_information:contact_informations
    social_media:social_media cookie:cookies staff:staffs`);
  expect(cases.map(([word]) => [word, plural(word)])).toEqual(cases);
});

test("singulars are too", () => {
  const cases = pairs(`rules:rule statuses:status status:status aliases:alias alias:alias
    indices:index policies:policy addresses:address access:access caches:cache cookies:cookie
    sessionCookies:sessionCooky metadata:metadatum metadatas:metadata timeSeries:timeSeries
    objectives:objective analyses:analysis databases:database children:child ingress:ingress
    modesOfUses:modesOfUse`);
  expect(cases.map(([word]) => [word, singular(word)])).toEqual(cases);
});

test("a list is plural, unless it is flattened or the plural is taken", () => {
  const schema = block({
    rule: strings,
    tag: strings,
    tags: attribute(["map", "string"]),
    one_block: child("list", {}, { maxItems: 1 }),
    set_block: child("set", {}),
  });
  expect(names(schema)).toEqual(["rules", "tag", "tags", "oneBlock", "setBlocks"]);
  expect(
    names(schema, {
      rule: { maxItemsOne: true },
      tags: { name: "labels" },
      one_block: { maxItemsOne: false },
    }),
  ).toEqual(["rule", "tags", "labels", "oneBlocks", "setBlocks"]);
});

test("two keys never get one name by default", () => {
  expect(names(block({ a_1: text, a1: text, pulumi: text }))).toEqual(["a_1", "a1", "pulumiInfo"]);
});

test("paths are renamed, and map keys are not", () => {
  const inner = { my_tags: attribute(["map", "string"]) };
  const mapping = mapBlock(
    block({ the_one: child("list", inner, { maxItems: 1 }), rule: child("set", inner) }),
  );
  for (const [terraform, pulumi] of [
    [
      ["the_one", 0, "my_tags", "a_b"],
      ["theOne", "myTags", "a_b"],
    ],
    [
      ["rule", 2, "my_tags"],
      ["rules", 2, "myTags"],
    ],
    [["the_one"], ["theOne"]],
  ]) {
    expect(toPulumiPath(mapping, terraform!)).toEqual(pulumi);
  }
  expect(toPulumiPath(mapping, ["rule", "my_tags"])).toEqual(["rules"]);
});
