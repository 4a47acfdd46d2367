import type { Package } from "@corbel/schema";
import type { MappedMember, MappedPackage } from "../mapped-package.ts";
import { type Section, type Tokens, withoutPrefix } from "../tokens.ts";
import {
  bestPairs,
  type Candidate,
  opensWith,
  overlap,
  squash,
  stemOf,
  withoutTies,
  wordsOf,
} from "./likeness.ts";
import { fieldsOfMember, type TargetMember } from "./target.ts";

/** The schema's member that stands for one of the provider's. */
export interface MemberPair {
  readonly theirs: TargetMember;
  /** Their names differ, and it is their fields that pair them. */
  readonly isGuess: boolean;
}

interface Profile<Member> {
  readonly member: Member;
  /** The ways to spell its name, the most telling first. */
  readonly spellings: readonly string[];
  readonly words: ReadonlySet<string>;
  readonly fields: ReadonlySet<string>;
}

type Ours = Profile<MappedMember>;
type Theirs = Profile<TargetMember>;

/** The members that the schema has. */
export type Pairs = ReadonlyMap<MappedMember, MemberPair>;

/** Pairs resources with resources, and the other members with functions: by name, then by fields. */
export function pairsOf(mapped: MappedPackage, target: Package): Pairs {
  return new Map(
    kindsOf(mapped, target).flatMap(([members, targets]) => [
      ...pairMembers(members, targets, mapped.prefix),
    ]),
  );
}

/** Adds the members that are left over, and that `tokens` gives a token that is left over too. */
export function withSameTokens(
  pairs: Pairs,
  mapped: MappedPackage,
  target: Package,
  tokens: Tokens,
): Pairs {
  const taken = new Set(Array.from(pairs.values(), ({ theirs }) => theirs));
  const all = new Map(pairs);
  for (const [members, targets] of kindsOf(mapped, target)) {
    for (const member of members.filter((one) => !pairs.has(one))) {
      const token = tokens[member.section].get(member.terraformName);
      const theirs = targets.find((one) => one.token === token && !taken.has(one));
      if (theirs) all.set(member, { theirs, isGuess: false });
    }
  }
  return all;
}

function kindsOf({ members }: MappedPackage, target: Package): [MappedMember[], TargetMember[]][] {
  const of = (...sections: Section[]): MappedMember[] =>
    members.filter(({ section }) => sections.includes(section));
  const functions = target.functions.filter(({ isOverlay }) => !isOverlay);
  return [
    [of("resources"), target.resources.filter((one) => !one.isComponent && !one.isOverlay)],
    [of("dataSources", "functions"), functions.filter(({ plain }) => plain)],
    // An ephemeral resource often has a data source's name and fields, but never a direct form.
    [of("ephemeralResources"), functions.filter(({ plain }) => !plain)],
  ];
}

function pairMembers(
  members: readonly MappedMember[],
  targets: readonly TargetMember[],
  prefix: string,
): Map<MappedMember, MemberPair> {
  const ours = members.map((member) => ourProfile(member, prefix));
  const theirs = targets.map(theirProfile);
  const named = bestPairs(byName(ours, theirs));
  const taken = new Set(named.values());
  const left = theirs.filter((one) => !taken.has(one));
  const guessed = bestPairs(
    withoutTies(ours.flatMap((one) => (named.has(one) ? [] : byFields(one, left)))),
  );
  return new Map(
    [...named, ...guessed].map(([one, other]) => [
      one.member,
      { theirs: other.member, isGuess: guessed.has(one) },
    ]),
  );
}

/** Bridges differ in whether they show these two. */
function stemsOf(names: readonly string[]): Set<string> {
  return new Set(names.filter((name) => name !== "id" && name !== "timeouts").map(stemOf));
}

function ourProfile(member: MappedMember, prefix: string): Ours {
  const { token, terraformName, mapping } = member;
  const rest = withoutPrefix(terraformName, prefix);
  return {
    member,
    spellings: [token, squash(rest), squash(terraformName)],
    words: new Set(wordsOf(rest).map(stemOf)),
    fields: stemsOf(
      mapping.fields.map(({ key, name, override }) => (override.name && key !== "id" ? name : key)),
    ),
  };
}

function theirProfile(member: TargetMember): Theirs {
  const name =
    member.kind === "function" ? member.name.replace(/^(get|ephemeral)(?=[A-Z])/, "") : member.name;
  return {
    member,
    spellings: [member.token, squash(member.module + name), squash(name)],
    words: new Set(wordsOf(`${member.module} ${name}`).map(stemOf)),
    fields: stemsOf(fieldsOfMember(member).map((field) => field.name)),
  };
}

function byName(ours: readonly Ours[], theirs: readonly Theirs[]): Candidate<Ours, Theirs>[] {
  const index = new Map<string, Theirs[]>();
  for (const one of theirs) {
    for (const spelling of one.spellings)
      index.set(spelling, [...(index.get(spelling) ?? []), one]);
  }
  return ours.flatMap((one) =>
    one.spellings.flatMap((spelling) =>
      (index.get(spelling) ?? []).flatMap((other) => {
        const [rank, fields] = [
          other.spellings.indexOf(spelling),
          overlap(one.fields, other.fields),
        ];
        // A bare name such as `Instance` is in many modules, so there the fields must agree too.
        if (rank === 2 && fields < 0.5) return [];
        // Of two tokens for one resource, the deprecated one is the former.
        const score = fields - rank / 4 - (other.member.deprecationMessage ? 0.1 : 0);
        return { ours: one, theirs: other, score };
      }),
    ),
  );
}

function byFields(ours: Ours, targets: readonly Theirs[]): Candidate<Ours, Theirs>[] {
  return targets.flatMap((theirs) => {
    const [fields, words] = [
      overlap(ours.fields, theirs.fields),
      overlap(ours.words, theirs.words),
    ];
    // A few fields such as `name` and `tags` are the same in unrelated resources.
    const isTwin = fields === 1 && ours.fields.size >= 4;
    if (fields < 0.75) return [];
    const isDescribedAlike = opensWith(
      theirs.member.description,
      ours.member.mapping.block?.description,
    );
    if (!isTwin && words < 0.5 && !isDescribedAlike) return [];
    return { ours, theirs, score: fields + words - (theirs.member.deprecationMessage ? 0.1 : 0) };
  });
}
