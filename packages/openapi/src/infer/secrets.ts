import type { Shape } from "../document/shapes.ts";
import { singularWords } from "../words.ts";

/** The end of a name, in words. `token_type` and `secret_id` end otherwise. */
const SECRET_NAME = new RegExp(
  `(?:${[
    "password|passwd|passphrase|passcode|secret|token|credential|apikey|privatekey",
    "\\b(?:pass|pwd|psk|jwt|authorization|kubeconfig|dsn)",
    "\\b(?:api|app|application|private|secret|secret access|auth|client|signing|encryption|master|shared|license|routing|integration|service|account|setup|hmac) key",
    "\\b(?:auth|authorization) header|\\bconnection (?:string|ur[il])",
    "\\b(?:recovery|backup) code",
  ].join(
    "|",
  )})(?: (?:value|data|text|string|hash|pem|json|base64|b64|plaintext|confirmation|\\d+))?$`,
);

/** A place in a list is also called a token, and so is a piece of text that is counted. */
const OTHER_TOKEN =
  /\b(?:page|next|prev|previous|continuation|pagination|sync|input|output|stop) token$|^(?:total|max) .*token$/;

const URL_WITH_PASSWORD = /^[\w+:]+\/\/[^/:@]*:[^/@]+@/;

/** What holds the secret in an object that is itself one. */
const CONTENT = /^(?:key|value|data|plaintext|plain text|sha1|sha256)$/;

/** The object that a field is in. */
export interface Holder {
  /** Its name, in words. */
  readonly noun: readonly string[];
  /** The service fills the field. A `key` that a user gives to a key is the public half. */
  readonly generated: boolean;
}

/** Whether a field is marked as a secret, or is text that is named like one. */
export function looksSecret(key: string, shape: Shape, holder?: Holder): boolean {
  if (shape.writeOnly || shape.format === "password") return true;
  const mayBeText = shape.kinds.length === 0 || shape.kinds.includes("string");
  if (!mayBeText || shape.choices || shape.format?.startsWith("date")) return false;
  if (URL_WITH_PASSWORD.test(`${shape.example}`)) return true;
  const name = singularWords(key).join(" ");
  if (SECRET_NAME.test(name)) return !OTHER_TOKEN.test(name);
  if (!holder || !CONTENT.test(name)) return false;
  if (holder.noun.some((word) => /^(?:secret|token|password|credential)s?$/.test(word))) {
    return name !== "key" || holder.generated || /token|credential/.test(holder.noun.join());
  }
  const isKey = holder.noun.some((word) => /^(?:api)?keys?$/.test(word));
  const isPublic = holder.noun.some((word) => /^(?:public|ssh|gpg|deploy|value)$/.test(word));
  return isKey && !isPublic && holder.generated && name === "key";
}
