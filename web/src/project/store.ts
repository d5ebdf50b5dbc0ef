// Where named projects are kept: the served folder, or this browser on a class server.

export interface StoredProject {
  contents: ArrayBuffer;
  /** Equal contents have equal tags, whatever their name. */
  etag: string | null;
}

/** The tag that the project must have, null if there must be none, or undefined for any. */
export type Expected = string | null | undefined;

/**
 * A change is checked and made in one step. It throws a Refusal with the code `conflict` if the
 * project is not as expected, and `read` throws one with `not-found`.
 */
export interface Store {
  /** What the page says of this place. The caution is empty if there is none. */
  readonly words: Record<'heading' | 'saveHint' | 'saved' | 'caution', string>;
  list(): Promise<string[]>;
  read(name: string): Promise<StoredProject>;
  /** Returns the new tag. */
  write(name: string, contents: string | ArrayBuffer, expected: Expected): Promise<string | null>;
  remove(name: string, expected: Expected): Promise<void>;
}
