// The dialog that makes blocks and keeps the project's packs.
import { decodeFile } from '../api';
import { button, create, messageOf } from '../dom';
import { t } from '../i18n';
import type { Project } from '../project/project';
import { confirm } from '../views/ask';
import { BlockForm } from './block_form';
import { carriedPacks, withPacks } from './carried';
import { typeList } from './controls';
import { blockFrom, draftFrom, markSaved } from './draft';
import type { Draft } from './draft';
import { blocksOf, readPack, withBlock } from './format';
import type { BlockJson } from './format';
import { functionNames, isOutdated, updatedFrom } from './from_function';
import { listPacks } from './pack_list';
import { PreviewPane } from './preview_pane';
import type { Renaming } from './refit';
import { firstDraft, functionPanel, pastePanel } from './starters';
import { faultOf, tryDraft } from './test_compile';
import { withUpload } from './upload';

interface Editing {
  draft: Draft;
  form: BlockForm;
  /** The type of the saved block that this one changes. */
  original: string | null;
  isChanged: boolean;
}

export class PackDialog {
  private readonly dialog = create('dialog', 'pack-dialog');
  private readonly list = create('div', 'pack-list');
  private readonly main = create('div', 'pack-main');
  private readonly notice = create('p', { className: 'pack-notice', role: 'status' });
  private readonly saveButton = button(
    'primary',
    t('Save block'),
    this.attempt(this.save.bind(this)),
  );
  private readonly deleteButton = button(
    '',
    t('Delete block'),
    this.attempt(this.delete.bind(this)),
  );
  private readonly preview: PreviewPane;
  private editing: Editing | null = null;
  private hasWarned = false;
  private attempts = 0;

  constructor(private readonly project: Project) {
    this.preview = new PreviewPane(project.workspace);
    const title = create('h2', { id: 'pack-title' }, t('Your own blocks'));
    const close = button('', t('Close'), this.dialog.close.bind(this.dialog, ''));
    this.dialog.setAttribute('aria-labelledby', title.id);
    this.dialog.append(
      create('div', 'pack-side', title, ...this.starters(), this.list, this.uploader()),
      this.main,
      this.preview.element,
      create('div', 'pack-footer row', this.deleteButton, this.notice, close, this.saveButton),
      typeList(),
    );
    this.dialog.addEventListener('close', () => {
      if (!this.dialog.open) this.preview.clear();
    });
    // The editor's shortcuts are not meant for the form.
    this.dialog.addEventListener('keydown', (event) => {
      event.stopPropagation();
    });
    window.addEventListener('beforeunload', (event) => {
      if (this.editing?.isChanged) event.preventDefault();
    });
    document.body.append(this.dialog);
  }

  /** A block that was left unsaved is still there. */
  show(): void {
    this.dialog.showModal();
    this.tell('');
    if (this.editing?.isChanged) void this.refresh();
    else this.startFromScratch();
    this.showList();
  }

  private get packs(): string[] {
    return carriedPacks(this.project.workspace);
  }

  private get packName(): string {
    return readPack(this.packs.at(-1) ?? '')?.name ?? t('My blocks');
  }

  private tell(text: string, isFault = false): void {
    this.notice.textContent = text;
    this.notice.classList.toggle('is-error', isFault);
  }

  private attempt(action: () => Promise<void>): () => void {
    return () => {
      action().catch((error: unknown) => {
        this.tell(messageOf(error), true);
      });
    };
  }

  /** Leaves the block being edited, but with unsaved changes only at the second asking. */
  private leaveFor(next: () => void): void {
    if (this.editing?.isChanged && !this.hasWarned) {
      this.hasWarned = true;
      this.tell(t('This block is not saved. Save it, or choose again to discard it.'), true);
      return;
    }
    this.tell('');
    next();
  }

  private starters(): HTMLElement[] {
    const start = (draft: Draft): void => {
      this.edit(draft, null, true);
    };
    const fromFunction = (): void => {
      this.showInMain(functionPanel(this.project.xml, this.packName, start), null);
    };
    const fromJson = (): void => {
      this.showInMain(pastePanel(this.packName, start), null);
    };
    return [
      create('h3', '', t('New block')),
      button('', t('From scratch'), this.leaveFor.bind(this, this.startFromScratch.bind(this))),
      button('', t('From a function'), this.leaveFor.bind(this, fromFunction)),
      button('', t('From Block Factory'), this.leaveFor.bind(this, fromJson)),
      create('h3', '', t('Packs in this project')),
    ];
  }

  private uploader(): HTMLElement {
    const input = create('input', { type: 'file', accept: '.json,application/json', hidden: true });
    const upload = async (): Promise<void> => {
      const file = input.files?.[0];
      input.value = '';
      if (!file) return;
      const text = await decodeFile(file);
      const name = readPack(text)?.name ?? '';
      const packs = await withUpload(this.packs, text);
      if (!packs || !(await this.store(packs, undefined, false))) return;
      // The form may show a block that the file has replaced.
      if (this.editing?.original && !this.editing.isChanged) this.startFromScratch();

      this.tell(t('The pack “{name}” is in the toolbox now.', { name }));
    };
    input.addEventListener('change', this.attempt(upload));
    return create('div', '', input, button('', t('Upload a pack…'), input.click.bind(input)));
  }

  private showList(): void {
    const { xml } = this.project;
    const saved = (block: BlockJson, pack: string): Draft => {
      const colour = this.packs.map(readPack).find((each) => each?.name === pack)?.colour;
      return markSaved(draftFrom({ colour, ...block }, pack), block);
    };

    const items = listPacks(this.packs, this.editing?.original ?? null, {
      edit: (block, pack) => {
        this.leaveFor(() => {
          this.edit(saved(block, pack), block.type, false);
        });
      },
      isOutdated: ({ body = {} }) => isOutdated(body, xml),
      update: (block, pack) => {
        this.leaveFor(() => {
          this.update(saved(block, pack), block.type, block.body?.function ?? '');
        });
      },

      remove: (index) => {
        this.attempt(async () => {
          await this.store(this.packs.filter((_, at) => at !== index));
          this.tell(t('The pack is removed. Undo in the editor brings it back.'));
          this.saveButton.focus();
        })();
      },
    });
    this.list.replaceChildren(...items);
  }

  private showInMain(panel: HTMLElement, editing: Editing | null): void {
    this.editing = editing;
    this.hasWarned = false;
    this.main.replaceChildren(panel);
    this.preview.clear();
    this.preview.element.hidden = this.saveButton.hidden = !editing;
    this.deleteButton.hidden = !editing?.original;
    this.showList();
    panel.querySelector<HTMLElement>('input, textarea, button')?.focus();
    void this.refresh();
  }

  private startFromScratch(): void {
    const types = this.packs.flatMap(blocksOf).map(({ type }) => type);
    this.edit(firstDraft(this.packName, types), null, false);
  }

  private edit(draft: Draft, original: string | null, isChanged: boolean): void {
    const onChange = (): void => {
      editing.isChanged = true;
      this.hasWarned = false;
      this.tell('');
      void this.refresh();
    };
    const form: BlockForm = new BlockForm(draft, onChange, {
      names: draft.body.function === undefined ? [] : functionNames(this.project.xml),
      update: (name) => {
        this.update(draft, editing.original, name);
      },
    });

    const editing: Editing = { draft, form, original, isChanged };
    this.showInMain(form.element, editing);
  }

  /** Gives a block the project's function as it is now, and saves it if it was saved before. */
  private update(draft: Draft, original: string | null, name: string): void {
    this.edit(updatedFrom(this.project.xml, name, draft), original, true);
    if (original !== null) this.attempt(this.save.bind(this))();
  }

  private packsWith({ draft, original }: Editing): string[] {
    return withBlock(this.packs, original, { name: draft.pack, block: blockFrom(draft) });
  }

  private async refresh(): Promise<void> {
    const { editing } = this;
    const attempt = ++this.attempts;
    if (!editing) return;
    try {
      const result = await tryDraft(editing.draft, this.packsWith(editing).filter(readPack));
      if (attempt !== this.attempts || !this.dialog.open) return;
      editing.form.showFault(result.fault);
      this.preview.show(result);
    } catch (error) {
      this.tell(messageOf(error), true);
    }
  }

  /** False if the user would rather keep the values that it loses. */
  private async store(packs: string[], renaming?: Renaming, isOwn = true): Promise<boolean> {
    const { xml, losses } = withPacks(this.project.xml, packs, this.project.workspace, renaming);
    const mayStore =
      losses.length === 0 ||
      (await confirm(
        t('Drop these values?'),
        t('The project’s blocks have values that no longer fit. Undo brings them back.'),
        t('Drop them'),
        losses.join('\n'),
      ));
    if (!mayStore) return false;
    await this.project.load(xml, isOwn);
    this.showList();
    return true;
  }

  private async save(): Promise<void> {
    const { editing } = this;
    if (!editing) return;
    const packs = this.packsWith(editing);
    const fault = await faultOf(packs.filter(readPack));
    editing.form.showFault(fault);
    if (fault) {
      editing.form.revealFault();
      throw new Error(t('The block has a fault, so it is not saved.'));
    }
    const { type, pack } = editing.draft;
    const parts = new Map(
      editing.draft.parts.flatMap(({ savedName, json }) =>
        savedName ? [[savedName, json.name ?? '']] : [],
      ),
    );
    const block = structuredClone(blockFrom(editing.draft));
    if (!(await this.store(packs, { from: editing.original ?? type, to: type, parts }))) return;
    markSaved(editing.draft, block);
    Object.assign(editing, { original: type, isChanged: false });
    this.deleteButton.hidden = false;
    this.showList();
    this.tell(t('Saved. The block is in the toolbox, under “{pack}”.', { pack }));
  }

  private async delete(): Promise<void> {
    await this.store(withBlock(this.packs, this.editing?.original ?? null));
    this.startFromScratch();
    this.tell(t('The block is deleted. Undo in the editor brings it back.'));
  }
}
