// The project's packs and their blocks, at the side of the dialog.
import { download } from '../bytes';
import { button, create } from '../dom';
import { t } from '../i18n';
import { labelledButton } from './controls';
import { readPack } from './format';
import type { BlockJson } from './format';

interface PackActions {
  edit(block: BlockJson, pack: string): void;
  remove(index: number): void;
  isOutdated(block: BlockJson): boolean;
  update(block: BlockJson, pack: string): void;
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
    const blocks = (pack?.blocks ?? []).flatMap((block) => {
      const properties = { className: 'pack-block', ariaCurrent: String(block.type === current) };
      const edit = button(properties, block.type, actions.edit.bind(actions, block, name));
      if (!actions.isOutdated(block)) return edit;
      const label = t('Update from “{name}”', { name: block.body?.function ?? '' });
      return [edit, button('pack-outdated', label, actions.update.bind(actions, block, name))];
    });
    const tools = create(
      'div',
      'pack-tools',
      labelledButton(t('Download'), t('Download {name}', { name }), () => {
        download(`${name}.json`, new Blob([text], { type: 'application/json' }));
      }),
      labelledButton(
        t('Remove'),
        t('Remove {name}', { name }),
        actions.remove.bind(actions, index),
      ),
    );
    return create('div', 'pack-card', create('h4', '', name), ...blocks, tools);
  });
}
