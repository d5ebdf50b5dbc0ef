// The packs that a project carries, each in a block of its own.
import type * as Blockly from 'blockly/core';
import { block, topBlocks, typeOf } from '../blocks/xml';
import { t } from '../i18n';
import { formatXml, parseXml } from '../project/xml_text';
import { argumentsOf, draftFrom } from './draft';
import { blocksOf } from './format';
import type { BlockJson } from './format';

export const CARRIER = 'raw_pack';
export const CARRIER_FIELD = 'PACK';
const MARGIN = 24;
const CARRIER_HEIGHT = 64;

export function carriedPacks(workspace: Blockly.Workspace): string[] {
  return workspace
    .getBlocksByType(CARRIER, true)
    .map((each) => String(each.getFieldValue(CARRIER_FIELD)));
}

/** With `workspace`, it gets a free place there. Only the dialog removes it, and not while in use. */
export function carrier(text: string, workspace?: Blockly.WorkspaceSvg): Element {
  const made = block(CARRIER, { [CARRIER_FIELD]: text });
  made.setAttribute('deletable', 'false');
  if (!workspace) return made;
  const view = workspace.getMetricsManager().getViewMetrics(true);
  const { left, bottom } = workspace.getBlocksBoundingBox();
  const isEmpty = workspace.getTopBlocks().length === 0;
  const y = isEmpty ? view.top + view.height - MARGIN - CARRIER_HEIGHT : bottom + CARRIER_HEIGHT;
  made.setAttribute('x', String(Math.round(isEmpty ? view.left + MARGIN : left)));
  made.setAttribute('y', String(Math.round(y)));
  return made;
}

/** What saved blocks of this type depend on. */
export function outlineOf(definition: BlockJson): string {
  const draft = draftFrom(definition, '');
  const parts = argumentsOf(draft).flatMap(({ json }) =>
    json.name
      ? JSON.stringify([json.name, json.type, json.options?.map(([, value]) => value)])
      : [],
  );
  return [draft.result === null, draft.isLast, ...parts.sort()].join();
}

/** Drops what the new definition has no room for. Throws rather than drop the user's blocks. */
function refit(use: Element, old: BlockJson, definition: BlockJson | undefined): void {
  if (!definition)
    throw new Error(
      t('The project still uses the block “{type}”. Delete its uses first.', { type: old.type }),
    );
  const draft = draftFrom(definition, '');
  const misfit = new Error(
    t('The project uses the block “{type}” in a way that would no longer fit. Change that first.', {
      type: old.type,
    }),
  );
  if ('output' in old !== 'output' in definition) throw misfit;
  if (draft.isLast && use.querySelector(':scope > next')) throw misfit;
  use.setAttribute('type', definition.type);
  for (const child of use.querySelectorAll(':scope > :is(field, value, statement)')) {
    const part = draft.parts.find(({ json }) => json.name === child.getAttribute('name'))?.json;
    const fits =
      part?.type.startsWith(child.localName === 'field' ? 'field' : `input_${child.localName}`) &&
      (part.options?.some(([, value]) => value === child.textContent) ?? true);
    if (!fits && child.querySelector('block')) throw misfit;
    if (!fits) child.remove();
  }
}

export interface Renaming {
  from: string;
  to: string;
}

/** The project's XML with these packs in place of its own. */
export function withPacks(
  xml: string,
  texts: string[],
  workspace: Blockly.WorkspaceSvg,
  renaming?: Renaming,
): string {
  const root = parseXml(xml);
  const before = new Map(
    carriedPacks(workspace)
      .flatMap(blocksOf)
      .map((old) => [old.type, old]),
  );
  const after = new Map(texts.flatMap(blocksOf).map((each) => [each.type, each]));
  for (const use of root.querySelectorAll('block')) {
    const old = before.get(typeOf(use));
    if (old) refit(use, old, after.get(old.type === renaming?.from ? renaming.to : old.type));
  }
  const carriers = topBlocks(root).filter((each) => typeOf(each) === CARRIER);
  for (const old of carriers.splice(texts.length)) old.remove();
  texts.forEach((text, index) => {
    const field = carriers[index]?.querySelector('field');
    if (field) field.textContent = text;
    else root.append(carrier(text, workspace));
  });
  return formatXml(root);
}
