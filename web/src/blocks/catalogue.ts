// The catalogue as the editor reads it. docs/architecture.md describes its keys.

export type NameKind =
  | 'variable'
  | 'constant'
  | 'array'
  | 'buffer'
  | 'pointer'
  | 'image'
  | 'queue'
  | 'event'
  | 'copy'
  | 'kernel'
  | 'function'
  | 'record'
  | 'layout'
  | 'field'
  | 'array field';

/** Names in different namespaces neither hide nor clash with each other. */
export type Namespace = 'value' | 'routine' | 'record' | 'field' | 'layout';

export function namespaceOf(kind: NameKind | undefined): Namespace {
  if (kind === 'kernel' || kind === 'function') return 'routine';
  if (kind === 'field' || kind === 'array field') return 'field';
  return kind === 'record' || kind === 'layout' ? kind : 'value';
}

/** What a socket starts with: a number block, a text block, or a block of the given type. */
type SocketDefault =
  number | string | (Omit<ShadowState, 'inputs'> & { inputs?: Record<string, SocketDefault> });

export interface Part {
  type: string;
  name?: string;
  default?: SocketDefault;
  /** Of a pack's number field. */
  value?: number;
  options?: [label: string, value: string][];
}

export interface Repeat {
  socket: string;
  attribute: string;
  count: number;
  minimum: number;
  label?: string;
  default?: SocketDefault;
  /** The field that names the routine or record whose parameters or fields the sockets follow. */
  follows?: string;
}

export interface BlockEntry {
  type: string;
  tooltip: string;
  hidden?: boolean;
  /** Blockly's own definition is used, with its variable menus and mutators. */
  builtIn?: boolean;
  branches?: boolean;
  repeat?: Repeat;
  inputsInline?: boolean;
  meaning: { function?: string };
  [row: `message${number}`]: string | undefined;
  [row: `args${number}`]: Part[] | undefined;
}

interface Overload {
  signature?: string;
  device?: string;
}

export interface BuiltIn extends Overload {
  name: string;
  help: string;
  overloads?: Overload[];
}

export interface Category {
  name: string;
  colour: string;
  /** The toolbox shows it before the fold. */
  basic?: boolean;
  blocks: BlockEntry[];
  /** Blocks of other categories that the toolbox shows here too. */
  borrows?: string[];
  functions?: BuiltIn[];
}

export interface Catalogue {
  categories: Category[];
  /** What the words of signatures stand for. */
  words: Record<string, string>;
}

export interface ShadowState {
  type: string;
  fields?: Record<string, string>;
  extraState?: string;
  inputs?: Record<string, { shadow: ShadowState }>;
}

export function partsOf(entry: BlockEntry): Part[] {
  const parts: Part[] = [];
  for (let row = 0; `message${row}` in entry; row++) parts.push(...(entry[`args${row}`] ?? []));
  return parts;
}

export function shadowFor(value: SocketDefault): ShadowState {
  if (typeof value === 'number') return { type: 'math_number', fields: { NUM: String(value) } };
  if (typeof value === 'string') return { type: 'text', fields: { TEXT: value } };
  const inputs = Object.entries(value.inputs ?? {}).map(
    ([name, inner]) => [name, { shadow: shadowFor(inner) }] as const,
  );
  return { ...value, inputs: Object.fromEntries(inputs) };
}
