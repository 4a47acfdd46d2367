import type { Emitter, GeneratedFile, PublicName, ReferenceNames } from "@corbel/codegen";
import { DiagnosticError, didYouMean } from "@corbel/diagnostics";
import type { Package } from "@corbel/schema";
import { LANGUAGE_TITLES, LANGUAGES } from "../sdks/languages.ts";
import { UsageError } from "../usage-error.ts";
import { diagnostic } from "./catalogue.ts";
import { isIterable, readFindings } from "./findings.ts";
import { importModule } from "./import.ts";
import { isMemberNames, isPublicName, isReferenceNames } from "./names.ts";

/** The language names a folder, on every system. */
const LANGUAGE = /^[A-Za-z0-9][\w+#-]{0,63}$/;

/** Loads a user's emitter. Its mistakes become findings that name it, and not Corbel's crashes. */
export async function importEmitter(name: string): Promise<Emitter> {
  // `typescript` is also a package, which nearly every project has installed.
  const titled = LANGUAGES.find((one) => LANGUAGE_TITLES[one].toLowerCase() === name.toLowerCase());
  const module = titled ? undefined : await importModule(name);
  if (!module) {
    const known = `"${name}" is none of the languages ${LANGUAGES.join(", ")}`;
    const hint = titled ? `Did you mean "${titled}"?` : didYouMean(name, LANGUAGES);
    throw new UsageError(
      `${known}, nor a JavaScript or TypeScript module.${hint ? ` ${hint}` : ""}`,
    );
  }
  const refuse = (cause: string): DiagnosticError =>
    new DiagnosticError(diagnostic("not-an-emitter", [], { module: name, cause }));

  if (module.value === undefined) throw refuse("it has no default export");
  const emitter: Partial<Emitter> & Pick<Emitter, "emit"> = Object(module.value);
  if (typeof emitter.emit !== "function") throw refuse("it has no function emit");
  if (typeof emitter.language !== "string" || !LANGUAGE.test(emitter.language)) {
    throw refuse("its language is not a name of letters, digits and hyphens");
  }

  const { blame } = module;
  function guarded<Given, Result>(work: (given: Given) => Result): (given: Given) => Result {
    return (given) => {
      try {
        return work(given);
      } catch (error) {
        throw blame(error);
      }
    };
  }

  function publicNames(pkg: Package): PublicName[] {
    const given = emitter.publicNames?.(pkg) ?? [];
    const names = isIterable(given) ? [...given] : undefined;
    if (names?.every(isPublicName)) return names;
    throw refuse("publicNames must give a list of { name, path }");
  }

  function referenceNames(pkg: Package): ReferenceNames {
    const names = emitter.referenceNames?.(pkg);
    if (!isReferenceNames(names)) throw refuse("referenceNames must give { label, of }");
    const of: ReferenceNames["of"] = (member) => {
      const own = names.of(member) ?? undefined;
      if (own === undefined || isMemberNames(own)) return own;
      throw refuse(`what referenceNames gives for ${member.token} is not a MemberNames`);
    };
    return { label: names.label, fence: names.fence, config: names.config, of: guarded(of) };
  }

  return {
    language: emitter.language,
    check: guarded((pkg) => readFindings(emitter.check?.(pkg) ?? [], name)),
    publicNames: guarded(publicNames),
    referenceNames: emitter.referenceNames && guarded(referenceNames),
    *emit(pkg, options) {
      try {
        const files: unknown = emitter.emit(pkg, options);
        if (!isIterable(files)) throw refuse("emit must give a list or a generator, synchronously");
        for (const file of files) {
          if (!isFile(file)) throw refuse("emit gave something other than { path, contents }");
          yield file;
        }
      } catch (error) {
        throw blame(error);
      }
    },
  };
}

function isFile(value: unknown): value is GeneratedFile {
  const { path, contents } = Object(value);
  return (
    typeof path === "string" && (typeof contents === "string" || contents instanceof Uint8Array)
  );
}
