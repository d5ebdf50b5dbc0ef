// What checks and traces add to a run's reply. docs/interface.md describes it.

export type Mend =
  | { kind: 'barrier-before' | 'barrier-after'; block: string; value: string }
  | { kind: 'field'; block: string; field: string; value: string }
  | { kind: 'atomic'; block: string }
  | { kind: 'smaller'; set: Record<string, number> };

/** A round of a grading, whose parameters and inputs a trace takes in place of the page's. */
export interface GradedRound {
  lesson: string;
  seed: number;
  round: number;
}

/** Where a finding happened. `place` is an element, such as "tile[3]". */
export interface TracePlace {
  launch: number;
  item?: number[];
  place?: string;
  graded?: GradedRound;
}

/** A part of the program that the checks did not see. */
export interface LeftOut {
  reason: string;
  block: string | null;
  message: string;
}

export interface Progress {
  kernel: string;
  done: number;
  total: number;
  smaller?: Record<string, number>;
}

export type StepKind =
  | 'set'
  | 'read'
  | 'write'
  | 'update'
  | 'atomic'
  | 'value'
  | 'branch'
  | 'range'
  | 'loop'
  | 'barrier'
  | 'fault';

export interface TracedArray {
  site: number;
  name: string;
  space: string;
}

/** Ids and sizes start with dimension 0. */
export interface TraceReply {
  launch: number;
  size: number[];
  first: number[];
  group: number[];
  window?: {
    sites: { block: string | null; kind: StepKind }[];
    arrays: TracedArray[];
    /** The picked one comes first. */
    items: { id: number[]; slot: number; cut: boolean; steps: string }[];
  };
}

interface Mark {
  code: 'uncoalesced' | 'divergence';
  block: string | null;
  message: string;
}

export interface KernelSpeed {
  kernel: string;
  block: string | null;
  items: number;
  traced_items: number;
  reads: number;
  writes: number;
  ms: number | null;
  gbps: number | null;
  copy_gbps: number;
  marks: Mark[];
}

export interface Call {
  function: string;
  arguments: { name: string; value: string }[];
  block: string | null;
}

export interface TimeSpan {
  function: string;
  /** Empty for a build. */
  queue: string;
  subject: string;
  start: number;
  ms: number;
  block: string | null;
}

export interface Inspection {
  check?: { complete: boolean; left_out: LeftOut[] };
  trace?: TraceReply | null;
  kernels?: KernelSpeed[];
  timeline?: { calls: Call[]; spans: TimeSpan[]; cut: boolean };
}
