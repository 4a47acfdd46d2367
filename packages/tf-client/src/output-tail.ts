import { StringDecoder } from "node:string_decoder";

const KEPT_CHARACTERS = 64 * 1024;
const SHOWN_LINES = 30;

/** Structured and plain log lines. They may quote any request or response, so none is kept. */
const LOG_LINE =
  /^(\{.*"@level"|\d{4}[/-]\d\d[/-]\d\d[ T]\d\d:\d\d:\d\d.*\[(TRACE|DEBUG|INFO|WARN)\])/;
const CRASH_LINE = /^(panic: |fatal error: )/;

/** The end of a provider's stderr, in whole lines and bounded memory. */
export class OutputTail {
  readonly #decoder = new StringDecoder();
  #lines: string[] = [];
  #partial = "";
  #overlong = false;
  #crashed = false;

  write(chunk: Buffer): void {
    const lines = (this.#partial + this.#decoder.write(chunk)).split("\n");
    this.#partial = lines.pop() as string;
    for (const line of lines) this.#add(line);
    // A line is kept whole or not at all, since half of a secret would not be recognised.
    if (this.#partial.length > KEPT_CHARACTERS) {
      this.#partial = "";
      this.#overlong = true;
    }
  }

  /** Call this once the stream has ended. */
  text(): string {
    this.#add(this.#partial);
    this.#partial = "";
    return this.#lines.join("\n");
  }

  #add(line: string): void {
    const skipped = this.#overlong || line.trim() === "" || LOG_LINE.test(line);
    this.#overlong = false;
    if (skipped) return;
    // Go prints the cause of a crash first, and then every goroutine.
    if (!this.#crashed && CRASH_LINE.test(line)) {
      this.#crashed = true;
      this.#lines = [];
    }
    if (this.#lines.push(line) <= SHOWN_LINES) return;
    if (this.#crashed) this.#lines.pop();
    else this.#lines.shift();
  }
}
