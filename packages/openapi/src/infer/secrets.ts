import type { Shape } from "../document/shapes.ts";
import { singularWords } from "../plurals.ts";
import { isSecretName } from "../secret-names.ts";
import { wordsOf } from "../words.ts";

const URL_WITH_PASSWORD = /^[\w+:]+\/\/[^/:@]*:[^/@]+@/;

/** What holds the secret in an object that is itself one. */
const CONTENT = /^(?:key|value|data|plaintext|plain text|sha1|sha256)$/;

/** The private members of a JSON Web Key, which is known by its `kty`. */
const PRIVATE_IN_JWK = ["d", "p", "q", "dp", "dq", "qi", "k"];

/** An object of such a name has secrets under names of its own. A `token` may only describe one. */
const SECRET_GROUP = /(?:^|\s)(?:secrets|credentials?)$/;

/** The object that a field is in. */
export interface Holder {
  /** Its name, in words. */
  readonly noun: readonly string[];
  /** The keys of its fields. */
  readonly keys?: readonly string[] | undefined;
  /** The service fills the field. A `key` that a user gives to a key is the public half. */
  readonly generated: boolean;
}

/** Whether a field is marked as a secret, or is named like one. */
export function looksSecret(key: string, shape: Shape, holder?: Holder): boolean {
  if (shape.writeOnly || shape.format === "password") return true;
  if (holder?.keys?.includes("kty") && PRIVATE_IN_JWK.includes(key)) return true;
  if (shape.properties.size > 0 && SECRET_GROUP.test(wordsOf(key).join(" "))) return true;
  const mayBeText = shape.kinds.length === 0 || shape.kinds.includes("string");
  if (!mayBeText || shape.choices || shape.format?.startsWith("date")) return false;
  if (URL_WITH_PASSWORD.test(`${shape.example}`)) return true;
  if (isSecretName(key)) return true;
  const name = singularWords(key).join(" ");
  if (!holder || !CONTENT.test(name)) return false;
  if (holder.noun.some((word) => /^(?:secret|token|password|credential)s?$/.test(word))) {
    return name !== "key" || holder.generated || /token|credential/.test(holder.noun.join());
  }
  const isKey = holder.noun.some((word) => /^(?:api)?keys?$/.test(word));
  const isPublic = holder.noun.some((word) => /^(?:public|ssh|gpg|deploy|value)$/.test(word));
  const isPrivate = holder.generated || holder.noun.some((word) => word.startsWith("api"));
  return isKey && !isPublic && (name === "value" || (name === "key" && isPrivate));
}

/** Names of maps whose keys are free, and usually include a secret's. */
const SECRET_MAP =
  /^(?:secure|encrypted|sensitive|secret) |\b(?:auth|authentication|connection)(?: (?:info|data|details|config|params))?$|^smtp\b/;

/** What talks to another service, and so has that one's credentials among its settings. */
const CONNECTOR =
  /^(?:(?:web)?hook|integration|connection|connector|provider|extension|(?:data)?source|destination|sink|forwarding|notifier|receiver)s?$/;
const SETTINGS = /\b(?:config|configuration|settings|options|headers)$/;

/** A description that says "Do not put secrets here" speaks of none. */
const SPEAKS_OF_SECRETS =
  /\b(?:password|secret|credential)s?\b(?<!(?:\b(?:no|non|not|never)|n't)\b[^.,;]{0,60})/i;

/** Whether a map is likely to have a secret under one of its keys, which no document lists. */
export function holdsSecrets(key: string, { description = "" }: Shape, { noun }: Holder): boolean {
  const name = wordsOf(key).join(" ");
  return (
    SECRET_MAP.test(name) ||
    (SETTINGS.test(name) && noun.some((word) => CONNECTOR.test(word))) ||
    SPEAKS_OF_SECRETS.test(description)
  );
}
