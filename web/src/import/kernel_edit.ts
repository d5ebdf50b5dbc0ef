// Editing kernel.cl. Until it is applied, the text is part of the project's draft, and kept with it.
import type * as Blockly from 'blockly/core';
import * as api from '../api';
import { SourceEditor } from '../code/source_editor';
import { byId, onClick } from '../dom';
import { t } from '../i18n';
import type { Project } from '../project/project';
import type { Session } from '../project/session';
import { shareColumns } from '../project/spacing';
import { confirm } from '../views/ask';
import type { HeldProblems } from '../views/held_problems';
import { showToast } from '../views/toast';
import { faultFrom, showFaults } from './faults';
import { importSource, newSource } from './source';

export class KernelEdit {
  private readonly box = byId('kernel-editing');
  private readonly editor: SourceEditor;
  /** That of the blocks, once it is known. */
  private kernel: string | null = null;
  private isApplying = false;
  /** The open project's name, if it has an edit. */
  private editedProject: string | null = null;

  constructor(
    private readonly project: Project,
    private readonly session: Session,
    private readonly held: HeldProblems,
  ) {
    this.editor = new SourceEditor(byId('kernel-source'), {
      label: t('kernel.cl, for editing'),
      describedBy: 'kernel-edit-status',
      tabIndents: true,
      onEdit: this.keep.bind(this),
      onSubmit: this.apply.bind(this),
    });
    onClick('edit-kernel', () => {
      this.begin(this.kernel ?? '');
      this.editor.focus();
    });
    onClick('apply-kernel', this.apply.bind(this));
    onClick('cancel-kernel', this.cancel.bind(this));
    session.onOpen(this.followProject.bind(this));
  }

  follow({ kernel }: api.Generated): void {
    const isUntouched = !this.box.hidden && !this.session.current.kernelEdit;
    if (isUntouched && kernel !== this.kernel) this.editor.show(kernel);
    this.kernel = kernel;
    this.showState();
  }

  private followProject(): void {
    const { kernelEdit } = this.session.current;
    if (this.editedProject !== null)
      showToast(
        t('Your edit of kernel.cl is not applied. It is kept with “{name}”.', {
          name: this.editedProject,
        }),
      );
    if (kernelEdit) {
      this.begin(kernelEdit.text);
    } else {
      this.box.hidden = true;
      this.showState();
    }
  }

  private begin(text: string): void {
    this.box.hidden = false;
    this.editor.show(text);
    this.showFaults([]);
    this.showState();
  }

  private end(): void {
    this.session.update({ kernelEdit: undefined });
    this.box.hidden = true;
    this.showState();
    byId('edit-kernel').focus();
  }

  private keep(text: string): void {
    const base = this.session.current.kernelEdit?.base ?? this.kernel ?? '';
    this.session.update({ kernelEdit: text === this.kernel ? undefined : { text, base } });
    this.showState();
  }

  private showState(): void {
    const { kernelEdit, name } = this.session.current;
    const isOutdated =
      kernelEdit !== undefined && kernelEdit.base !== (this.kernel ?? kernelEdit.base);
    this.editedProject = kernelEdit ? name : null;
    for (const id of ['tab-kernel', 'show-kernel']) {
      const tab = byId(id);
      tab.classList.toggle('edited', kernelEdit !== undefined);
      tab.title = kernelEdit ? t('It has an edit that is not applied') : '';
    }
    const advice = isOutdated
      ? t('The kernel’s blocks have changed since you began this edit.')
      : t('Run uses the blocks until you apply. Escape and then Tab leaves the text.');
    const status = byId('kernel-edit-status');
    const text = this.isApplying ? t('Applying…') : advice;
    // A screen reader would repeat it with each key.
    if (status.textContent !== text) status.textContent = text;
    status.classList.toggle('outdated', isOutdated);
  }

  private showFaults(faults: api.Diagnostic[]): void {
    showFaults(byId('kernel-faults'), faults, {
      textOf: () => this.editor.text,
      goTo: ({ line, column }) => {
        this.editor.putCaret(line, column);
      },
    });
  }

  private async cancel(): Promise<void> {
    if (this.isApplying) return;
    const mayEnd =
      !this.session.current.kernelEdit ||
      (await confirm(
        t('Discard your edit of kernel.cl?'),
        t('This cannot be undone.'),
        t('Discard'),
      ));
    if (mayEnd) this.end();
  }

  private async apply(): Promise<void> {
    const edit = this.session.current.kernelEdit;
    if (this.isApplying) return;
    if (!edit) {
      this.end();
      return;
    }
    const { openCount } = this.session;
    this.isApplying = true;
    this.showState();
    try {
      await this.replaceKernels(edit.text, edit.base);
    } catch (error) {
      if (this.session.openCount === openCount) this.showFaults([faultFrom(error)]);
    }
    this.isApplying = false;
    this.showState();
  }

  private async replaceKernels(text: string, base: string): Promise<void> {
    const { project, session } = this;
    const { workspace, xml } = project;
    const { openCount } = session;
    const [before, reply] = await Promise.all([
      api.generate(xml),
      importSource(newSource(text), xml),
    ]);
    const code = reply.ok && reply.xml ? await api.generate(reply.xml) : null;
    if (session.openCount !== openCount) return;
    this.showFaults(reply.diagnostics);
    if (!code || !reply.xml || (before.kernel !== base && !(await mayOverwrite()))) return;
    if (project.xml !== xml) throw new Error(t('The blocks changed meanwhile. Apply again.'));
    const { scrollX, scrollY } = workspace;
    const places = new Set(
      workspace.getTopBoundedElements().map((each) => placeOf(each.getBoundingRectangle())),
    );
    // It is the user's own text, like that typed into a raw block.
    if (!(await project.load(reply.xml, true))) return;
    // Stacks that are as the user left them stay, however close they are.
    project.spreadOut(
      (upper, lower) =>
        shareColumns(upper, lower) && !(places.has(placeOf(upper)) && places.has(placeOf(lower))),
    );
    workspace.scroll(scrollX, scrollY);
    this.held.hold(code, reply.diagnostics);
    this.kernel = code.kernel;
    // What was typed meanwhile is the next edit.
    if (this.editor.text === text) this.end();
    else session.update({ kernelEdit: { text: this.editor.text, base: code.kernel } });
  }
}

/** Without the width, which a warning's icon changes. */
function placeOf({ left, top, bottom }: Blockly.utils.Rect): string {
  return [left, top, bottom - top].map(Math.round).join();
}

function mayOverwrite(): Promise<boolean> {
  return confirm(
    t('The kernel’s blocks have changed since you began this edit.'),
    t('Your text replaces those changes. Undo takes that back.'),
    t('Replace'),
  );
}
