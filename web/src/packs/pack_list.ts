// The project's packs and their blocks, at the side of the dialog.
import { create } from '../dom';
import { t } from '../i18n';
import { button } from './controls';
import { readPack } from './format';
import type { BlockJson } from './format';

export interface PackActions {
  edit(block: BlockJson, pack: string): void;
  remove(index: number): void;
}

function download(text: string, name: string): void {
  const link = create('a', '');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  link.download = `${name}.json`;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function listPacks(
  texts: string[],
  current: string | null,
  actions: PackActions,
): HTMLElement[] {
  if (texts.length === 0) return [create('p', 'pack-hint', t('This project has no packs yet.'))];
  return texts.map((text, index) => {
    const pack = readPack(text);
    const name = pack?.name ?? t('Faulty pack');
    const blocks = (pack?.blocks ?? []).map((block) => {
      const item = button(block.type, actions.edit.bind(actions, block, name));
      item.className = 'pack-block';
      item.ariaCurrent = String(block.type === current);
      return item;
    });
    const tools = create(
      'div',
      'pack-tools',
      button(t('Download'), download.bind(null, text, name), t('Download {name}', { name })),
      button(t('Remove'), actions.remove.bind(actions, index), t('Remove {name}', { name })),
    );
    return create('div', 'pack-card', create('h4', '', name), ...blocks, tools);
  });
}
