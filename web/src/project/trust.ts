// Raw text runs as native code, so text that came from elsewhere needs the user's consent.
import type * as Blockly from 'blockly/core';
import { get, update } from 'idb-keyval';

const KEY = 'approved texts';
const MAX_APPROVED = 500;

/** Of raw blocks and packs. Disabled ones count, since one click enables them. */
export function rawTextsIn(workspace: Blockly.Workspace): string[] {
  return workspace
    .getAllBlocks()
    .filter(({ type }) => type.startsWith('raw_'))
    .flatMap((block) =>
      [...block.getFields()].filter(
        (field) => field.isSerializable() && field.name !== 'TYPE' && field.name !== 'SIDE',
      ),
    )
    .map((field) => String(field.getValue()));
}

export async function unapproved(texts: string[]): Promise<string[]> {
  const approved = await get<string[]>(KEY).catch(() => undefined);
  return [...new Set(texts)].filter((text) => !approved?.includes(text));
}

/** If the browser cannot store it, the user is asked again another day. */
export async function approve(texts: string[]): Promise<void> {
  if (texts.length === 0) return;
  await update<string[]>(KEY, (old = []) =>
    [...new Set([...texts, ...old])].slice(0, MAX_APPROVED),
  ).catch(() => undefined);
}
