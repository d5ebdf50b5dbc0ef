import * as api from './api';
import { messageOf } from './dom';
import { createEditor } from './editor';
import type { Editor } from './editor';
import { startLanguage, translateCatalogue } from './i18n';
import { adoptToken } from './identity';
import { browserStore } from './project/browser_store';
import { draftToResume } from './project/drafts';
import { folderStore } from './project/folder_store';
import { EMPTY_XML } from './project/session';
import { isShareLink } from './project/share';
import { setBanner } from './views/banner';
import { fillDeviceMenu, startDevicePage } from './views/devices';
import { lookForFaults, startDoctorPage } from './views/doctor';
import { startBorder, startTheme, startViews } from './views/layout';

const FIRST_EXAMPLE = 'matrix_sum';
/** Keeps a shared project while the user fetches the link that logs them in. */
const WAITING_LINK_KEY = 'blockcl.link';

async function openFirstProject({ session, gallery }: Editor): Promise<void> {
  const draft = await draftToResume();
  if (draft) {
    await gallery.open(draft.name, () => session.resume(draft));
  } else if (localStorage.getItem(WAITING_LINK_KEY) === null) {
    await session.openExample(FIRST_EXAMPLE);
    await gallery.show();
  }
  if (!session.current.id) await session.open('', EMPTY_XML);
}

function main(): void {
  const views = startViews();
  startBorder('column-border');
  startBorder('row-border');
  startBorder('lesson-border');
  startDevicePage();
  startDoctorPage();
  let editor: Editor | undefined;
  let wasForClass: boolean | undefined;
  // Opening a restarted server's link in this tab changes only the hash, so the blocks stay.
  const connect = async (): Promise<void> => {
    try {
      adoptToken();
      if (isShareLink(location.hash)) {
        localStorage.setItem(WAITING_LINK_KEY, location.hash);
        history.replaceState(null, '', location.pathname);
      }
      const [server, catalogue] = await Promise.all([api.getServer(), api.getCatalogue()]);
      // A server of the other kind keeps projects in the other place.
      if (server.class !== (wasForClass ??= server.class)) {
        location.reload();
        return;
      }
      const store = server.class ? browserStore() : folderStore();
      editor ??= createEditor(translateCatalogue(catalogue), views, store);
      setBanner('server', null);
      if (!editor.session.current.id) await openFirstProject(editor);
      const link = localStorage.getItem(WAITING_LINK_KEY);
      localStorage.removeItem(WAITING_LINK_KEY);
      if (link !== null) await editor.gallery.openLink(link);
      document.body.ariaBusy = 'false';
      await Promise.all([editor.preview.update(), fillDeviceMenu()]);
      await lookForFaults(server.class);
    } catch (error) {
      setBanner('server', messageOf(error));
    }
  };
  let connected = connect();
  window.addEventListener('hashchange', () => {
    connected = connected.then(connect);
  });
}

startTheme();
void startLanguage().then(main);
