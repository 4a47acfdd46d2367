import type { ProgressOptions } from "../options.ts";

/** How far a download has come. */
export interface DownloadProgress {
  /** What is being downloaded, in a few words. */
  readonly name: string;
  /** In bytes. It starts again from 0 when a download is retried. */
  readonly received: number;
  /** In bytes, if the server says. */
  readonly total: number | undefined;
}

/** For work that may download something. */
export interface DownloadOptions {
  /** Called as each download starts, and for each piece of it that arrives. */
  readonly onDownload?: ((progress: DownloadProgress) => void) | undefined;
}

/** What to fetch of a provider. */
export interface FetchOptions extends DownloadOptions, ProgressOptions {
  /**
   * The platforms to fetch it for besides this machine's, such as `windows-amd64`, or `"all"` that
   * Pulumi runs on and the provider is published for.
   */
  readonly platforms?: readonly string[] | "all" | undefined;
  /** Chooses the version afresh, and moves the pin in `corbel.lock.json`. */
  readonly upgrade?: boolean | undefined;
}

/** Where to look for a provider's name. */
export interface LookUpOptions extends FetchOptions {
  /** A folder mirror, or a network mirror's URL, to use in place of any registry. */
  readonly mirror?: string | undefined;
  /** The URL at which to reach `registry.opentofu.org`, where another server stands in for it. */
  readonly registry?: string | undefined;
}
