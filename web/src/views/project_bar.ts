// The project's name and state, Save, and the File menu.
import * as api from '../api';
import { download } from '../bytes';
import { byId, onClick } from '../dom';
import { t } from '../i18n';
import { Filing } from '../project/filing';
import type { Session } from '../project/session';
import { linkFor } from '../project/share';
import { copyText } from './clipboard';
import { offerLibrary } from './library_export';
import { startMenu } from './menu';
import { attempt } from './toast';

function showState(session: Session): void {
  const { name, etag } = session.current;
  const field = byId('project-name', HTMLInputElement);
  if (document.activeElement !== field) field.value = name;
  const state = byId('save-state');
  const { saved, caution } = session.store.words;
  const whenUnchanged = etag === null ? '' : saved;
  state.textContent = session.isChanged ? t('Not saved') : whenUnchanged;
  state.title = session.isChanged
    ? t('This browser keeps your changes until you save them.')
    : caution;
  document.title = `${session.isChanged ? '• ' : ''}${name} – blockcl`;
}

async function downloadZip(form: string, xml: string, name: string): Promise<void> {
  download(`${name}.zip`, await api.exportZip(xml, new URLSearchParams(form)));
}

function downloadXml(xml: string, name: string): void {
  download(`${name}.xml`, new Blob([xml], { type: 'text/xml' }));
}

async function copyLink(xml: string, name: string): Promise<void> {
  const news = t('The link is copied. It holds the whole project, and opens in any blockcl.');
  await copyText(await linkFor({ name, xml }), news);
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
  const withXml = (action: (xml: string, name: string) => unknown): (() => Promise<void>) =>
    inTurn(async () => action(await currentXml(), session.current.name));

  field.addEventListener('change', () => void inTurn(rename)());
  byId('save').title = session.store.words.saveHint;
  onClick('save', save);
  onClick('save-copy', withXml(filing.saveCopy.bind(filing)));
  onClick('delete', inTurn(filing.deleteCurrent.bind(filing)));
  onClick('export', withXml(downloadZip.bind(null, '')));
  onClick('export-plain', withXml(downloadZip.bind(null, 'plain=1')));
  onClick('export-library', withXml(offerLibrary));
  onClick('download', withXml(downloadXml));
  onClick('share', withXml(copyLink));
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
  startMenu('file-menu', 'file-button', 'left');
}
