// What the server says of a tuning. docs/interface.md describes it.
export interface Choice {
  kind: 'layout' | 'number' | 'group';
  name: string | null;
  block: string | null;
}

export type Candidate = {
  /** One for each choice. */
  values: string[];
  /** The one that it tries; null for the project as it is. */
  choice: number | null;
} & (
  | { status: 'timed'; ms: number; min_ms: number; max_ms: number; repeats: number }
  | { status: 'skipped' | 'differs'; reason: string }
);

export type Edit = { block: string | null } & (
  { kind: 'field'; field: string; value: string } | { kind: 'group'; sizes: number[] }
);

export interface Tuning {
  choices: Choice[];
  candidates: Candidate[];
  total: number;
  winner: number | null;
  edits: Edit[];
}
