// Open, Save and Delete project, and the warning about unsaved work.
import * as api from '../api';
import { asOneStep } from '../blocks/mutation';
import { byId, create, messageOf } from '../dom';
import type { Project } from '../project/project';
import { scrollToStart } from '../project/workspace';
import { decodeFile } from '../project/xml_text';
import { confirm } from './confirm';
import type { Tabs } from './tabs';
import type { XmlTab } from './xml_tab';

const UNTITLED = 'untitled';

export class Files {
  private readonly name = byId('project-name', HTMLInputElement);
  private readonly dialog = byId('open-dialog', HTMLDialogElement);

  constructor(
    private readonly project: Project,
    private readonly tabs: Tabs,
    private readonly xmlTab: XmlTab,
  ) {
    const onClick = (id: string, action: () => unknown): void => {
      byId(id, HTMLButtonElement).addEventListener('click', action);
    };
    const picker = byId('file', HTMLInputElement);
    onClick('open', this.showOpenDialog.bind(this));
    onClick('open-example', this.showOpenDialog.bind(this));
    onClick('choose-file', picker.click.bind(picker));
    onClick('save', this.save.bind(this));
    onClick('delete', this.deleteProject.bind(this));
    picker.addEventListener('change', () => {
      const file = picker.files?.[0];
      if (file) void this.open(file.name.replace(/\.xml$/i, ''), file.arrayBuffer());
      picker.value = '';
    });

    window.addEventListener('keydown', (event) => {
      if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      void this.save();
    });
    window.addEventListener('beforeunload', (event) => {
      if (project.hasUnsavedWork) event.preventDefault();
    });
    project.onChange(this.showState.bind(this));
  }

  private async save(): Promise<void> {
    await this.xmlTab.apply();
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([this.project.xml], { type: 'text/xml' }));
    link.download = `${this.name.value.trim().replace(/\.xml$/i, '') || UNTITLED}.xml`;
    link.click();
    URL.revokeObjectURL(link.href);
    this.project.markSaved();
  }

  showState(): void {
    byId('unsaved', HTMLElement).hidden = !this.project.hasUnsavedWork;
    byId('welcome', HTMLElement).hidden = !this.project.isEmpty;
  }

  private async deleteProject(): Promise<void> {
    const text =
      'All blocks will be removed from the editor. Files that you saved stay as they are.';
    if (!(await confirm('Delete this project?', text, 'Delete'))) return;
    asOneStep(() => {
      this.project.workspace.clear();
    });
    this.name.value = UNTITLED;
  }

  private async showOpenDialog(): Promise<void> {
    this.showError(null);
    try {
      const [, projects] = await Promise.all([
        this.fillShelf('examples', 'examples'),
        this.fillShelf('projects', 'folder-projects'),
      ]);
      byId('folder-section', HTMLElement).hidden = projects === 0;
    } catch (error) {
      this.showError(messageOf(error));
    }
    this.dialog.showModal();
  }

  /** Returns how many projects there are. */
  private async fillShelf(shelf: api.Shelf, listId: string): Promise<number> {
    const items = (await api.listProjects(shelf)).map((name) => {
      const button = create('button', '', name);
      button.addEventListener('click', () => void this.open(name, api.getProject(shelf, name)));
      return create('li', '', button);
    });
    byId(listId, HTMLUListElement).replaceChildren(...items);
    return items.length;
  }

  private async open(name: string, contents: Promise<ArrayBuffer>): Promise<void> {
    try {
      const xml = decodeFile(await contents);
      const text = `Opening “${name}” replaces blocks that you have not saved.`;
      if (this.project.hasUnsavedWork && !(await confirm('Replace your blocks?', text, 'Replace')))
        return;
      await this.project.load(xml);
    } catch (error) {
      this.showError(`Cannot open “${name}”. ${messageOf(error)} Your blocks are unchanged.`);
      return;
    }
    this.dialog.close();
    this.name.value = name;
    this.tabs.show('blocks');
    scrollToStart(this.project.workspace);
    this.project.markSaved();
  }

  private showError(message: string | null): void {
    const paragraph = byId('open-error', HTMLParagraphElement);
    paragraph.textContent = message;
    paragraph.hidden = message === null;
  }
}
