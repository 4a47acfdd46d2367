import { type Field, innermost } from "@corbel/tf-values";
import {
  bestPairs,
  type Candidate,
  groupBy,
  isSameText,
  overlap,
  squash,
  stemOf,
  withoutTies,
} from "./likeness.ts";
import { coreOf, primitiveOf, type TargetField } from "./target.ts";

/** The schema's property that stands for one of the provider's fields. */
export interface FieldPair {
  readonly theirs: TargetField;
  /** Their names differ by more than case and number. */
  readonly isGuess: boolean;
}

/**
 * Pairs the fields of one object. A value that reaches the wrong field does more harm than a name
 * that is reported as missing, so it is never enough that two fields are the only ones left.
 * @param owner - The Terraform name of what holds the fields.
 */
export function pairFields(
  fields: readonly Field[],
  targets: readonly TargetField[],
  owner: string,
): Map<Field, FieldPair> {
  const byStem = groupBy(targets, ({ name }) => stemOf(name));
  const alike = fields.flatMap((ours) =>
    [...new Set([stemOf(ours.key), stemOf(ours.name)])]
      .flatMap((stem) => byStem.get(stem) ?? [])
      .map((theirs) => ({ ours, theirs })),
  );
  // Only a name such as `rules`, beside both `rule` and `rules`, needs more evidence.
  const isContested =
    new Set(alike.flatMap(({ ours, theirs }) => [ours, theirs])).size < 2 * alike.length;
  const named = bestPairs(
    alike.map((pair) => ({ ...pair, score: isContested ? evidence(pair.ours, pair.theirs) : 0 })),
  );

  const taken = new Set(named.values());
  const left = targets.filter((one) => !taken.has(one));
  const renamed = fields
    .filter((ours) => !named.has(ours))
    .flatMap((ours) => left.flatMap((theirs) => asRenamed(ours, theirs, owner)));
  const guessed = bestPairs(withoutTies(renamed));
  return new Map(
    [...named, ...guessed].map(([ours, theirs]) => {
      // The name that we give an optional `id`, such as `roleId`, may be a real output's there.
      const isChance = ours.key === "id" && ours.name !== "id" && ours.input && !theirs.input;
      return [ours, { theirs, isGuess: guessed.has(ours) || isChance }];
    }),
  );
}

function evidence(ours: Field, theirs: TargetField): number {
  const spelling =
    ours.name === theirs.name ? 0.2 : squash(ours.key) === squash(theirs.name) ? 0.1 : 0;
  return (
    spelling + kinship(ours, theirs) + Number(isSameText(ours.description, theirs.description))
  );
}

/** From 0 to 1, how alike the types beneath all collections are. */
function kinship(ours: Field, theirs: TargetField): number {
  const [inner, core] = [innermost(ours.mapping), coreOf(theirs.type)];
  if (inner.kind === "object" && core.kind === "object") {
    return overlap(
      new Set(inner.fields.map(({ key }) => stemOf(key))),
      new Set(core.properties.map(({ name }) => stemOf(name))),
    );
  }
  if (inner.kind !== "primitive") return Number(inner.kind === "dynamic" && core.kind === "any");
  const wider = (type: string | undefined): string | undefined =>
    type === "integer" ? "number" : type;
  return Number(wider(inner.pulumi) === wider(primitiveOf(core)));
}

function asRenamed(
  ours: Field,
  theirs: TargetField,
  owner: string,
): Candidate<Field, TargetField>[] {
  const types = kinship(ours, theirs);
  if (types < 0.75) return [];
  // A bridge adds or drops the owner's name: `function_name` in `aws_lambda_function` is `name`.
  const [short = "", long = ""] = [stemOf(ours.key), stemOf(theirs.name)].sort(
    (a, b) => a.length - b.length,
  );
  const addsOwner = long.endsWith(short) && squash(owner).endsWith(long.slice(0, -short.length));
  const inner = innermost(ours.mapping);
  const isTwin = inner.kind === "object" && inner.fields.length >= 3 && types === 1;
  const score = [addsOwner, isTwin, isSameText(ours.description, theirs.description)].filter(
    Boolean,
  ).length;
  return score > 0 ? [{ ours, theirs, score }] : [];
}
