// What pointing at a block or at one of its menus tells.
import * as Blockly from 'blockly/core';
import { t } from '../i18n';
import type { BlockEntry, BuiltIn, Catalogue } from './catalogue';

let typesByBlock = new Map<string, string>();

/** The checker's types, by block id. */
export function setBlockTypes(types: Record<string, string>): void {
  typesByBlock = new Map(Object.entries(types));
}

function typeLines(block: Blockly.Block): string[] {
  const type = block.isInFlyout ? undefined : typesByBlock.get(block.id);
  return type === undefined ? [] : [t('Type: {type}', { type })];
}

/** A function of OpenCL C as it would be declared, and what the words in that stand for. */
function signatureLines(builtIn: BuiltIn | undefined, words: Catalogue['words']): string[] {
  const overloads = builtIn ? (builtIn.overloads ?? [builtIn]) : [];
  const signatures = overloads.flatMap(({ device, signature }) => (device && signature) ?? []);
  const used = new Set(signatures.join(' ').match(/\w+|[&*]/g));
  return [
    ...new Set(signatures.map((each) => each.replace(' (', ` ${builtIn?.name ?? ''}(`))),
    ...[...used].flatMap((word) => (words[word] ? `${word}: ${words[word]}` : [])),
  ];
}

export function helpFrom(catalogue: Catalogue): (block: Blockly.Block, entry: BlockEntry) => void {
  const all = catalogue.categories.flatMap(({ functions }) => functions ?? []);
  const builtIns = new Map(all.map((each) => [each.name, each]));
  return (block, entry) => {
    const describe = (menu: Blockly.Field | null): string => {
      const chosen = builtIns.get(String(menu?.getValue()));
      const called = chosen ?? builtIns.get(entry.meaning.function ?? '');
      return [
        ...typeLines(block),
        chosen?.help ?? entry.tooltip,
        ...signatureLines(called, catalogue.words),
      ].join('\n');
    };
    block.setTooltip(() => describe(block.getField('FUNCTION')));
    for (const field of block.getFields()) {
      const isMenuOfFunctions =
        field instanceof Blockly.FieldDropdown &&
        field.getOptions().every((option) => builtIns.has(option[1]));
      if (isMenuOfFunctions) field.setTooltip(() => describe(field));
    }
  };
}
