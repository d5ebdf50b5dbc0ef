// The project's name and state, Save, and the File menu.
import * as api from '../api';
import { download } from '../bytes';
import { byId, onClick } from '../dom';
import { t } from '../i18n';
import { Filing } from '../project/filing';
import type { Session } from '../project/session';
import { linkFor } from '../project/share';
import { copyText } from './clipboard';
import { attempt } from './toast';

function startMenu(): void {
  const menu = byId('file-menu', HTMLElement);
  menu.addEventListener('beforetoggle', () => {
    const { left, bottom } = byId('file-button', HTMLElement).getBoundingClientRect();
    Object.assign(menu.style, { left: `${left}px`, top: `${bottom + 4}px` });
  });
  menu.addEventListener('click', () => {
    menu.hidePopover();
  });
}

function showState(session: Session): void {
  const { name, etag } = session.current;
  const field = byId('project-name', HTMLInputElement);
  if (document.activeElement !== field) field.value = name;
  const state = byId('save-state', HTMLElement);
  const { saved, caution } = session.store.words;
  const whenUnchanged = etag === null ? '' : saved;
  state.textContent = session.isChanged ? t('Not saved') : whenUnchanged;
  state.title = session.isChanged
    ? t('This browser keeps your changes until you save them.')
    : caution;
  document.title = `${session.isChanged ? '• ' : ''}${name} – blockcl`;
}

export function startProjectBar(session: Session, currentXml: () => Promise<string>): void {
  const filing = new Filing(session);
  const field = byId('project-name', HTMLInputElement);
  // One at a time: a save must use the name that a rename has just given.
  let last = Promise.resolve();
  const inTurn = (action: () => Promise<unknown>) => (): Promise<void> =>
    (last = last.then(() => attempt(action)));

  const rename = async (): Promise<void> => {
    const name = field.value.trim().replace(/\.xml$/i, '');
    try {
      if (name && name !== session.current.name) await filing.rename(name);
    } finally {
      field.value = session.current.name;
    }
  };
  const save = inTurn(async () => {
    await rename();
    await filing.save(await currentXml());
  });
  const exportZip = (isPlain: boolean): (() => Promise<void>) =>
    inTurn(async () => {
      download(`${session.current.name}.zip`, await api.exportZip(await currentXml(), isPlain));
    });

  field.addEventListener('change', () => void inTurn(rename)());
  byId('save', HTMLElement).title = session.store.words.saveHint;
  onClick('save', save);
  onClick(
    'save-copy',
    inTurn(async () => filing.saveCopy(await currentXml())),
  );
  onClick('delete', inTurn(filing.deleteCurrent.bind(filing)));
  onClick('export', exportZip(false));
  onClick('export-plain', exportZip(true));
  onClick(
    'download',
    inTurn(async () => {
      download(`${session.current.name}.xml`, new Blob([await currentXml()], { type: 'text/xml' }));
    }),
  );
  onClick(
    'share',
    inTurn(async () => {
      await copyText(
        await linkFor({ name: session.current.name, xml: await currentXml() }),
        t('The link is copied. It holds the whole project, and opens in any blockcl.'),
      );
    }),
  );
  window.addEventListener(
    'keydown',
    (event) => {
      if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (!document.querySelector('dialog[open]')) void save();
    },
    { capture: true },
  );
  session.onChange(showState.bind(null, session));
  session.onOpen(() => {
    field.value = session.current.name;
  });
  startMenu();
}
