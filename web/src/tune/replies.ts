// What the server says of a tuning. docs/interface.md describes it.
import type { Measurement } from '../compare/replies';

export interface Choice {
  kind: 'layout' | 'number' | 'group';
  name: string | null;
  block: string | null;
}

export type Candidate = Measurement & {
  /** One for each choice. */
  values: string[];
  /** The one that it tries; null for the project as it is. */
  choice: number | null;
};

export type Edit = { block: string | null } & (
  | { kind: 'field'; field: string; value: string }
  | { kind: 'value'; value: string }
  | { kind: 'group'; sizes: number[]; kernel?: string }
);

export interface Tuning {
  choices: Choice[];
  candidates: Candidate[];
  total: number;
  winner: number | null;
  edits: Edit[];
}
