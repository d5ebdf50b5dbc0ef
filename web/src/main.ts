// The editor: one page on which people build a program from blocks, read the code that it becomes,
// and run it. Blockly draws the blocks, and CodeMirror shows the code. The page compiles nothing
// itself. It learns which blocks exist from the server's catalogue, and after each edit it sends the
// project's XML to the server, which answers with code, a source map and diagnostics.
//
// This file chooses the language, connects to the server, and opens the first project. Read
// editor.ts next, which builds the parts and joins them. Three of those carry every edit: `Project`
// holds the blocks and announces their XML, `Session` keeps a draft of it in the browser, and
// `Preview` fetches its code for the panels. api.ts makes the requests.
//
// Each folder has one job. blocks/ turns the catalogue into Blockly's blocks, and project/ loads
// and saves them. code/ shows the generated files, results/ runs the program, and inspect/ and
// tune/ check, trace and time it. import/ turns OpenCL C into blocks, packs/ lets users define
// their own, course/ holds the lessons, and views/ has the rest of the page. There is no framework:
// index.html has the fixed elements, and each part finds its own by id. A class may load the page
// over plain HTTP, so nothing may depend on a secure context.
import * as api from './api';
import { messageOf } from './dom';
import { createEditor } from './editor';
import type { Editor } from './editor';
import { startLanguage, translateCatalogue } from './i18n';
import { adoptToken } from './identity';
import { recall, remember } from './preferences';
import { browserStore } from './project/browser_store';
import { draftToResume } from './project/drafts';
import { folderStore } from './project/folder_store';
import { EMPTY_XML } from './project/session';
import { isShareLink } from './project/share';
import { setBanner } from './views/banner';
import { fillDeviceMenu, startDevicePage } from './views/devices';
import { lookForFaults, startDoctorPage } from './views/doctor';
import { addCloseButtons, startBorder, startTheme, startViews } from './views/layout';

const FIRST_EXAMPLE = 'matrix_sum';
/** Keeps a shared project while the user fetches the link that logs them in. */
const WAITING_LINK_KEY = 'link';

async function openFirstProject({ session, gallery }: Editor): Promise<void> {
  const draft = await draftToResume();
  if (draft) {
    await gallery.open(draft.name, () => session.resume(draft));
  } else if (recall(WAITING_LINK_KEY) === null) {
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
  addCloseButtons();
  startDevicePage();
  startDoctorPage();
  let editor: Editor | undefined;
  let wasForClass: boolean | undefined;
  // Opening a restarted server's link in this tab changes only the hash, so the blocks stay.
  const connect = async (): Promise<void> => {
    try {
      adoptToken();
      if (isShareLink(location.hash)) {
        remember(WAITING_LINK_KEY, location.hash);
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
      const link = recall(WAITING_LINK_KEY);
      remember(WAITING_LINK_KEY, null);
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
