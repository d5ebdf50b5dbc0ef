import * as api from './api';
import { byId, messageOf } from './dom';
import { startLanguage, translateCatalogue } from './i18n';
import { Preview } from './preview';
import { Project } from './project/project';
import { createWorkspace } from './project/workspace';
import { setBanner } from './views/banner';
import { fillDeviceMenu } from './views/devices';
import { Files } from './views/files';
import { Problems } from './views/problems';
import { RunPanel } from './views/run_panel';
import { Tabs } from './views/tabs';
import { XmlTab } from './views/xml_tab';

async function startEditor(tabs: Tabs): Promise<Preview> {
  const catalogue = translateCatalogue(await api.getCatalogue());
  tabs.show('blocks');
  const project = new Project(
    createWorkspace(byId('workspace', HTMLElement), catalogue),
    catalogue,
  );
  byId('make-block', HTMLButtonElement).addEventListener(
    'click',
    () => void project.packs.showDialog(),
  );
  const problems = new Problems(project.workspace, tabs);
  const xmlTab = new XmlTab(project, tabs);
  const runPanel = new RunPanel();
  new Files(project, tabs, xmlTab).showState();

  const run = async (): Promise<void> => {
    await xmlTab.apply();
    const xml = project.xml;
    const result = await runPanel.run(xml);
    // If the blocks changed meanwhile, the list belongs to them as they are now.
    if (result && xml === project.xml) problems.show(result.diagnostics);
    else if (result) runPanel.appendErrors(result.diagnostics);
  };
  byId('run', HTMLButtonElement).addEventListener('click', () => void run());
  tabs.onChange(() => {
    project.workspace.hideChaff();
  });
  return new Preview(project, problems);
}

function main(): void {
  const tabs = new Tabs();
  let editor: Preview | undefined;
  // Opening a restarted server's link in this tab changes only the hash, so the blocks stay.
  const connect = async (): Promise<void> => {
    try {
      api.adoptToken();
      editor ??= await startEditor(tabs);
      setBanner('server', null);
      await Promise.all([editor.update(), fillDeviceMenu()]);
    } catch (error) {
      setBanner('server', messageOf(error));
    }
  };
  window.addEventListener('hashchange', () => void connect());
  void connect();
}

void startLanguage().then(main);
