// Finds the `tokenPrefix` and `modules` that give the most of the schema's tokens.
import type { Overrides } from "../overrides/types.ts";
import { lowerFirst, pascalCase, withoutPrefix } from "../tokens.ts";
import { groupBy } from "./likeness.ts";
import type { Pairs } from "./pair-members.ts";

/** A member's Terraform name beside its token. */
interface Sample {
  /** After the provider's prefix. */
  readonly words: readonly string[];
  readonly module: string;
  readonly name: string;
  readonly isResource: boolean;
}

/** The tokens that these rules do not give are left to each member's `token`. */
export function tokenRules(pairs: Pairs, prefix: string): Overrides {
  const samples = [...pairs].flatMap(([{ section, terraformName }, { theirs }]): Sample[] => {
    if (section !== "resources" && section !== "dataSources") return [];
    const words = withoutPrefix(terraformName, prefix).split("_");
    return [
      {
        words,
        module: theirs.module || "index",
        name: theirs.name,
        isResource: section === "resources",
      },
    ];
  });
  const tokenPrefix = commonPrefix(samples.filter(({ isResource }) => isResource));
  const rules = [...moduleRules(samples, tokenPrefix)].sort(([a], [b]) => (a < b ? -1 : 1));
  const isList = rules.every(([words, module]) => lowerFirst(pascalCase(words)) === module);
  const modules = isList ? rules.map(([words]) => words) : Object.fromEntries(rules);
  return { ...(tokenPrefix && { tokenPrefix }), ...(rules.length > 0 && { modules }) };
}

/** What is left of the name when a module takes its first `count` words. */
function restOf({ words }: Sample, count: number): string {
  return pascalCase((count < words.length ? words.slice(count) : words).join("_"));
}

/** What more than half of the resources have before their Terraform name. */
function commonPrefix(resources: readonly Sample[]): string {
  const votes = new Map<string, number>();
  for (const sample of resources) {
    const rest = sample.words
      .map((_, count) => restOf(sample, count))
      .find((one) => sample.name.endsWith(one));
    const prefix = rest ? sample.name.slice(0, -rest.length) : "";
    votes.set(prefix, (votes.get(prefix) ?? 0) + 1);
  }
  return [...votes].find(([, count]) => count > resources.length / 2)?.[0] ?? "";
}

/** A longer rule wins over a shorter one, so each is judged after those that it would override. */
function moduleRules(samples: readonly Sample[], tokenPrefix: string): Map<string, string> {
  const gives = (sample: Sample, count: number, module: string): boolean =>
    sample.module === module &&
    sample.name === (sample.isResource ? tokenPrefix : "get") + restOf(sample, count);
  const rules = new Map<string, string>();
  const right = new Set(samples.filter((sample) => gives(sample, 0, "index")));
  for (let count = 1; samples.some(({ words }) => words.length >= count); count++) {
    const long = samples.filter(({ words }) => words.length >= count);
    const groups = groupBy(long, ({ words }) => words.slice(0, count).join("_"));
    for (const [start, group] of groups) {
      for (const module of new Set(group.map((sample) => sample.module))) {
        const given = group.filter((sample) => gives(sample, count, module));
        if (given.length <= group.filter((sample) => right.has(sample)).length) continue;
        rules.set(start, module);
        for (const sample of group) right.delete(sample);
        for (const sample of given) right.add(sample);
      }
    }
  }
  return rules;
}
