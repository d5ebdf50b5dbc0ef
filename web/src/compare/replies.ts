// What the server says of a candidate, in a comparison or a tuning. docs/interface.md describes it.
export interface Timing {
  ms: number;
  min_ms: number;
  max_ms: number;
  spread_ms: [number, number];
  repeats: number;
}

export type Measurement = { compared: string[] } & (
  | ({ status: 'timed' } & Timing)
  | ({ status: 'skipped' | 'differs' | 'unverified'; reason: string } & Partial<Timing>)
);

export type ComparedProject = Measurement & { name: string; device: string | null };

export interface Comparison {
  candidates: ComparedProject[];
  winner: number | null;
}

export interface ComparisonProgress {
  done: number;
  total: number;
}
