/** The plugin's version, or "" if the schema had none. */
export declare function getVersion(): string;
/** The options that select this package's plugin. Merge a caller's options over them. */
export declare function resourceOptsDefaults(): {
    version?: string;
    pluginDownloadURL?: string;
};
/** The reference that a parameterized package passes with every resource and call. */
export declare function getPackage(): Promise<string> | undefined;
/** The first of these environment variables that is set and not empty. */
export declare function getEnv(...names: string[]): string | undefined;
/** The first of these environment variables that holds a boolean. */
export declare function getEnvBoolean(...names: string[]): boolean | undefined;
/** The first of these environment variables that holds a number. */
export declare function getEnvNumber(...names: string[]): number | undefined;
