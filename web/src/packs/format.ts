// A pack as JSON. docs/packs.md describes it; the server checks it.

const PACK_FORMAT = 1;

export interface PartJson {
  type: string;
  name?: string;
  text?: string;
  value?: number;
  checked?: boolean | string;
  check?: unknown;
  default?: number | string;
  options?: [label: unknown, value: string][];
}

export interface Signature {
  inputs?: Record<string, string>;
  fields?: Record<string, string>;
  declares?: Record<string, string>;
  binds?: Record<string, string>;
  result?: string;
}

export type Body = Partial<
  Record<'both' | 'host' | 'device' | 'hostTop' | 'deviceTop' | 'function' | 'xml', string>
>;

export interface BlockJson {
  type: string;
  inputsInline?: boolean;
  output?: unknown;
  previousStatement?: unknown;
  nextStatement?: unknown;
  colour?: number | string;
  tooltip?: string;
  signature?: Signature;
  body?: Body;
  [message: `message${number}`]: string | undefined;
  [row: `args${number}`]: PartJson[] | undefined;
}

export interface Pack {
  format: number;
  name: string;
  colour?: number | string;
  blocks: BlockJson[];
}

export function isBlockJson(value: unknown): value is BlockJson {
  return typeof (value as Partial<BlockJson> | null)?.type === 'string';
}

/** Null if it has not even the outline of a pack. */
export function readPack(text: string): Pack | null {
  try {
    const pack = JSON.parse(text) as Pack;
    return typeof pack.name === 'string' && pack.blocks.every(isBlockJson) ? pack : null;
  } catch {
    return null;
  }
}

export function writePack(pack: Pack): string {
  return `${JSON.stringify(pack, null, 2)}\n`;
}

export function blocksOf(text: string): BlockJson[] {
  return readPack(text)?.blocks ?? [];
}

/**
 * The packs with `block` in the one called `name`, in place of the block of type `replaced`.
 * Without a block, that one is only removed. A pack that this empties goes too.
 */
export function withBlock(
  texts: string[],
  replaced: string | null,
  addition?: { name: string; block: BlockJson },
): string[] {
  const isNew = addition && !texts.some((text) => readPack(text)?.name === addition.name);
  const fresh = isNew ? [writePack({ format: PACK_FORMAT, name: addition.name, blocks: [] })] : [];
  return [...texts, ...fresh].flatMap((text) => {
    const pack = readPack(text);
    if (!pack) return text;
    const added = pack.name === addition?.name ? [addition.block] : [];
    const index = pack.blocks.findIndex(({ type }) => type === replaced);
    if (index < 0 && added.length === 0) return text;
    pack.blocks.splice(index < 0 ? pack.blocks.length : index, index < 0 ? 0 : 1, ...added);
    return pack.blocks.length > 0 ? writePack(pack) : [];
  });
}
