// A block as the form holds it: a list of parts in reading order, in place of a message and tables.
import type { BlockJson, Body, PartJson, Signature } from './format';

export const BLOCKLY_TYPES = {
  words: 'field_label',
  value: 'input_value',
  statements: 'input_statement',
  variable: 'field_input',
  inner: 'field_input',
  text: 'field_input',
  number: 'field_number',
  menu: 'field_dropdown',
  checkbox: 'field_checkbox',
  row: 'input_end_row',
} as const;

export type PartKind = keyof typeof BLOCKLY_TYPES;

export interface DraftPart {
  /** Null for what a pack cannot have. The server says so, and the user removes it. */
  kind: PartKind | null;
  /** The type of a socket or a variable, or what a field holds. */
  type: string;
  json: PartJson;
  /** Its name in the saved block, by which the block's uses know it. */
  savedName?: string;
}

export interface Draft {
  pack: string;
  type: string;
  /** Null for a statement. */
  result: string | null;
  isLast: boolean;
  isInline: boolean;
  colour: number | string;
  tooltip: string;
  parts: DraftPart[];
  body: Body;
  /** The block of a pack that this one changes. */
  saved?: { block: BlockJson; inFull: BlockJson };
}

export const DEFAULT_COLOUR = '#0f766e';
const TYPES_OF_CHECKS: Record<string, string> = { Boolean: 'bool', String: 'text' };

export function words(text: string): DraftPart {
  return { kind: 'words', type: '', json: { type: BLOCKLY_TYPES.words, text } };
}

export function hasName({ kind }: DraftPart): boolean {
  return kind !== null && kind !== 'words' && kind !== 'row';
}

export function isTicked({ checked }: PartJson): boolean {
  return checked === true || checked === 'TRUE';
}

/** From here on, the draft is a change of this block, whose parts are the draft's. */
export function markSaved(draft: Draft, block: BlockJson): Draft {
  for (const part of draft.parts.filter(hasName)) part.savedName = part.json.name;
  return Object.assign(draft, { saved: { block, inFull: structuredClone(writtenInFull(draft)) } });
}

export function placeholdersOf({ parts }: Draft): string {
  return parts
    .filter(hasName)
    .map(({ json }) => `\${${json.name ?? ''}}`)
    .join(' ');
}

function partFrom(json: PartJson, signature: Signature): DraftPart {
  const name = json.name ?? '';
  const declared = signature.declares?.[name];
  const bound = signature.binds?.[name];
  if (declared) return { kind: 'variable', type: declared, json };
  if (bound) return { kind: 'inner', type: bound, json };
  if (json.type === 'input_dummy') return { kind: 'row', type: '', json };
  if (json.type.startsWith('field_label')) return words(json.text ?? '');
  if (json.type === 'input_value') {
    const type = signature.inputs?.[name] ?? TYPES_OF_CHECKS[String(json.check)] ?? 'float';
    return { kind: 'value', type, json };
  }
  const kinds = Object.keys(BLOCKLY_TYPES) as PartKind[];
  const kind = kinds.reverse().find((each) => BLOCKLY_TYPES[each] === json.type) ?? null;
  return { kind, type: signature.fields?.[name] ?? 'text', json };
}

function partsFrom(block: BlockJson): DraftPart[] {
  const parts: DraftPart[] = [];
  for (let row = 0; `message${row}` in block; row++) {
    // Blockly ends each message with an input.
    if (parts.at(-1)?.json.type.startsWith('field_'))
      parts.push({ kind: 'row', type: '', json: { type: 'input_dummy' } });
    for (const token of block[`message${row}`]?.match(/%\d+|\n|(?:%%|%(?!\d)|[^%\n])+/g) ?? []) {
      const json = /^%\d/.test(token) ? block[`args${row}`]?.[Number(token.slice(1)) - 1] : null;
      if (json) parts.push(partFrom(structuredClone(json), block.signature ?? {}));
      else if (token === '\n') parts.push(partFrom({ type: BLOCKLY_TYPES.row }, {}));
      else if (token.trim()) parts.push(words(token.trim().replaceAll('%%', '%')));
    }
  }
  return parts;
}

/** Takes a pack's block, or Block Factory's, which has no signature and no body yet. */
export function draftFrom(block: BlockJson, pack: string): Draft {
  const result = block.signature?.result ?? (block.output === 'Boolean' ? 'bool' : 'float');
  return {
    pack,
    type: block.type,
    result: 'output' in block ? result : null,
    isLast: 'previousStatement' in block && !('nextStatement' in block),
    isInline: block.inputsInline ?? true,
    colour: block.colour ?? DEFAULT_COLOUR,
    tooltip: block.tooltip ?? '',
    parts: partsFrom(block),
    body: { ...(block.body ?? { both: '' }) },
  };
}

function signatureOf({ parts, result, body }: Draft): Signature {
  const signature: Signature = {};
  const hasSource = body.function === undefined;
  const note = (table: Exclude<keyof Signature, 'result'>, { json, type }: DraftPart): void => {
    signature[table] = { ...signature[table], [json.name ?? '']: type };
  };
  for (const part of parts) {
    if (part.kind === 'value' && hasSource) note('inputs', part);
    if (part.kind === 'variable') note('declares', part);
    if (part.kind === 'inner') note('binds', part);
    if (part.kind === 'text' || part.kind === 'menu') note('fields', part);
  }
  if (result !== null && hasSource) signature.result = result;
  return signature;
}

/** Those that become the members of args0. */
export function argumentsOf(draft: Draft): DraftPart[] {
  return draft.parts.filter(({ kind }) => kind !== 'words');
}

function writtenInFull(draft: Draft): BlockJson {
  const parts = argumentsOf(draft);
  const connections =
    draft.result !== null
      ? { output: null }
      : { previousStatement: null, ...(draft.isLast ? {} : { nextStatement: null }) };
  return {
    type: draft.type,
    message0: draft.parts
      .map((part) =>
        part.kind === 'words'
          ? part.json.text?.replaceAll('%', '%%')
          : `%${parts.indexOf(part) + 1}`,
      )
      .join(' '),
    args0: parts.map(({ json }) => json),
    inputsInline: draft.isInline,
    ...connections,
    colour: draft.colour,
    tooltip: draft.tooltip,
    signature: signatureOf(draft),
    body: Object.fromEntries(Object.entries(draft.body).filter(([, text]) => text.trim())),
  };
}

/** The form cannot show all that a file can say, so what it has not changed stays as it was. */
export function blockFrom(draft: Draft): BlockJson {
  const block = writtenInFull(draft);
  if (!draft.saved) return block;
  const { block: saved, inFull: before } = draft.saved;
  const isRow = (key: string): boolean => /^(message|args)\d+$/.test(key);
  const isChanged = (key: string): boolean =>
    (isRow(key) ? ['message0', 'args0'] : [key]).some(
      (each) =>
        JSON.stringify(Reflect.get(block, each)) !== JSON.stringify(Reflect.get(before, each)),
    );
  const entries = Object.keys({ ...saved, ...block }).map((key): [string, unknown] => [
    key,
    Reflect.get(isChanged(key) ? block : saved, key),
  ]);
  return {
    ...Object.fromEntries(entries.filter(([, value]) => value !== undefined)),
    type: draft.type,
  };
}
