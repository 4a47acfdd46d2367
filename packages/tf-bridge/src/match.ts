// An entry point of its own, so that none of this is bundled into a plugin.
import { DiagnosticError, hasErrors } from "@corbel/diagnostics";
import type { LanguageSpec, Package, PackageSpec } from "@corbel/schema";
import type { ProviderSchemas } from "@corbel/tf-client";
import { getOwn, isObject } from "@corbel/values";
import { type Draft, draftPackage } from "./draft-package.ts";
import { mappedPackage } from "./mapped-package.ts";
import { type Guess, guessesIn } from "./match/guesses.ts";
import { pairsOf, withSameTokens } from "./match/pair-members.ts";
import { pinNames, pinTokens, withdraw } from "./match/settle.ts";
import { condense, writeOut } from "./match/sheet.ts";
import { subjectsOf } from "./match/subjects.ts";
import { tokenRules } from "./match/token-rules.ts";
import type { Overrides } from "./overrides/types.ts";
import { assignTokens, type Tokens } from "./tokens.ts";

export type { Guess };

/** What `matchSchema` takes. */
export interface MatchSource {
  /** The provider's path. Nothing is read from it, but it tells the provider's name. */
  readonly binary: string;
  readonly schemas: ProviderSchemas;
  /** The package whose names and shapes are wanted, as `bindPackage` gives it. */
  readonly target: Package;
  /** Overrides to keep, and add to. They must hold no function. */
  readonly overrides?: Overrides | undefined;
}

/** What `matchSchema` returns. */
export interface Match {
  /** Plain data, which `bridgePackage` accepts. */
  readonly overrides: Overrides;
  /** The schema that they give. Compare the target with it to see what is not matched. */
  readonly schema: PackageSpec;
  readonly guesses: readonly Guess[];
}

/**
 * Derives the overrides under which a provider has another schema's names and shapes.
 * @throws DiagnosticError if the given overrides have mistakes.
 */
export function matchSchema({ binary, schemas, target, overrides: given }: MatchSource): Match {
  const first = accepted(draftPackage(binary, schemas, given));
  const { about, overrides: base } = first;
  const mapped = mappedPackage(first.spec, about, schemas, first.tokens, base);
  const tokensUnder = (overrides: Overrides): Tokens =>
    assignTokens(first.names, { ...about, name: target.name }, overrides, []);

  const hasTokenRules = base.modules !== undefined || base.tokenPrefix !== undefined;
  const alike = pairsOf(mapped, target);
  const head = merge(base, {
    ...packageOptions(target, first.spec),
    ...(!hasTokenRules && tokenRules(alike, about.prefix)),
  });
  // The rules that most members follow may give the tokens of some that were not alike enough.
  const subjects = subjectsOf(
    mapped,
    target,
    withSameTokens(alike, mapped, target, tokensUnder(head)),
  );
  const written = (): Overrides => merge(head, writeOut(subjects));
  while (pinTokens(subjects, tokensUnder(written())));

  /** Drafts until the bridge refuses none of the derived options. */
  function settle(write: () => Overrides): Draft {
    const draft = draftPackage(binary, schemas, write());
    const errors = draft.diagnostics.filter(({ severity }) => severity === "error");
    const withdrawn = errors.filter((error) => withdraw(subjects, error));
    return withdrawn.length > 0 ? settle(write) : draft;
  }
  /** A rule can clash with a name that no schema has. Then the options stay written out. */
  function shortest(): Draft {
    const draft = settle(() => merge(head, condense(subjects, base)));
    return hasErrors(draft.diagnostics) ? accepted(settle(written)) : draft;
  }
  // What does not fit is withdrawn before it can become a rule.
  accepted(settle(written));
  let draft = shortest();
  while (pinNames(subjects, draft.spec)) draft = shortest();
  return { overrides: draft.overrides, schema: draft.spec, guesses: guessesIn(subjects) };
}

function accepted(draft: Draft): Draft {
  if (hasErrors(draft.diagnostics)) throw new DiagnosticError(draft.diagnostics);
  return draft;
}

/** The options that describe or build the other package's SDKs, and decide no name in them. */
const NOT_NAMES =
  /^(readme|packageDescription|\w*[dD]ependencies|requires|resolutions|typescriptVersion|pyproject|respectSchemaVersion)$/;

/** Nothing that says where the other package is published is copied, nor its version. */
function packageOptions(target: Package, ours: PackageSpec): Overrides {
  const languages = (["nodejs", "python", "go"] as const).flatMap((language) => {
    const current = (ours.language?.[language] ?? {}) as Record<string, unknown>;
    const differing = Object.entries(target.language[language]).filter(
      ([key, value]) =>
        !NOT_NAMES.test(key) && JSON.stringify(value) !== JSON.stringify(current[key]),
    );
    return differing.length > 0 ? [[language, Object.fromEntries(differing)] as const] : [];
  });
  return {
    ...(target.name !== ours.name && { name: target.name }),
    ...(target.namespace !== ours.namespace && target.namespace && { namespace: target.namespace }),
    ...(languages.length > 0 && { language: Object.fromEntries(languages) as LanguageSpec }),
  };
}

function merge<T>(base: T, added: T): T {
  if (!isObject(base) || !isObject(added)) return added;
  const entries = Object.entries(added).map(([key, value]) => [
    key,
    merge(getOwn(base, key), value),
  ]);
  return { ...base, ...Object.fromEntries(entries) };
}
