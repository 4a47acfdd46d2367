import { wordsOf } from "./words.ts";

/** The end of a name, in words. `token_type` and `secret_id` end otherwise. */
const SECRET_NAME = new RegExp(
  `(?:${[
    "password|passwd|passphrase|passcode|secret|token|credential|apikey|privatekey",
    "\\b(?:pass|pwd|psk|jwt|authorization|kubeconfig|dsn)",
    "\\b(?:api|app|application|private|secret|secret access|auth|client|signing|encryption|master|shared|license|routing|integration|service|account|setup|hmac|preshared|tsig|admin|root) key",
    "\\b(?:auth|authorization) header|\\bconnection (?:string|ur[il])",
    "\\b(?:recovery|backup) code",
  ].join(
    "|",
  )})(?: (?:value|data|text|string|hash|pem|json|base64|b64|plaintext|confirmation|\\d+))?$`,
);

/** A place in a list is also called a token, and so is a piece of text that is counted. */
const OTHER_TOKEN =
  /\b(?:page|next|prev|previous|continuation|pagination|sync|input|output|stop) token$|^(?:total|max) .*token$/;

/** Whether a key is named like a secret, or like several. */
export function isSecretName(key: string): boolean {
  const name = wordsOf(key)
    .join(" ")
    .replace(/(?<!s)s$/, "");
  return SECRET_NAME.test(name) && !OTHER_TOKEN.test(name);
}
