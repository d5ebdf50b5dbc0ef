// Turns dropped, opened or pasted OpenCL C into a new project.
import * as api from '../api';
import { byId, onClick } from '../dom';
import { t } from '../i18n';
import { discardDraft } from '../project/drafts';
import type { Project } from '../project/project';
import type { Session } from '../project/session';
import type { Inputs } from '../results/inputs';
import { offerData } from '../views/dropping';
import type { HeldProblems } from '../views/held_problems';
import { attempt, showToast } from '../views/toast';
import { ImportDialog } from './dialog';
import { faultFrom } from './faults';
import { acceptPastedKernels } from './pasting';
import {
  importSource,
  isSourceFile,
  newSource,
  readTexts,
  sourceAmong,
  withFindings,
} from './source';
import type { Source } from './source';

const UNNAMED = newSource('').name;

export class Importer {
  /** The project that is opening is the open one with other choices, so its inputs stay. */
  keepsInputs = false;
  private readonly dialog = new ImportDialog(this.importAgain.bind(this));
  /** The dialog holds work that no project has. */
  private isUnfinished = false;
  /** The last import's blocks, before any edit. */
  private importedXml = '';
  private imports = 0;
  private withdrawOffer?: () => void;

  constructor(
    private readonly project: Project,
    private readonly session: Session,
    private readonly held: HeldProblems,
    private readonly inputs: Inputs,
  ) {
    onClick('import', this.showDialog.bind(this));
    acceptPastedKernels((text) => {
      this.dialog.data = [];
      return this.importNow(newSource(text));
    });
    session.onOpen(() => {
      this.withdrawOffer?.();
      if (session.current.source) this.isUnfinished = false;
    });
  }

  /** Those that are no source go to the input arrays. */
  importFiles(files: File[]): Promise<void> {
    this.dialog.data = files.filter((file) => !isSourceFile(file));
    const sources = files.filter(isSourceFile);
    return attempt(async () => this.importNow(sourceAmong(await readTexts(sources))));
  }

  private showDialog(): void {
    const source = this.session.current.source ?? newSource('');
    this.edit(this.isUnfinished ? this.dialog.current : source);
  }

  private edit(source: Source, faults: api.Diagnostic[] = []): void {
    this.dialog.show(source, faults);
    this.isUnfinished = true;
  }

  /** Other choices replace an import that the user has not worked on. */
  private async importAgain(source: Source): Promise<void> {
    const before = this.session.current;
    const isSpare =
      before.source?.name === source.name &&
      before.source.source === source.source &&
      before.xml === this.importedXml &&
      !before.kernelEdit;
    await this.importNow(source, before.source?.name === source.name);
    if (isSpare && this.session.current.id !== before.id) await discardDraft(before.id);
  }

  private async importNow(given: Source, keepsInputs = false): Promise<void> {
    const turn = ++this.imports;
    let source = given;
    let faults: api.Diagnostic[];
    const closeToast = showToast(t('Importing…'));
    try {
      const reply = await importSource(source);
      if (turn !== this.imports) return;
      source = withFindings(source, reply);
      faults = reply.diagnostics;
      if (reply.ok && reply.xml) {
        this.keepsInputs = keepsInputs;
        await this.open(source, reply.xml, reply.diagnostics).finally(() => {
          this.keepsInputs = false;
        });
        return;
      }
    } catch (error) {
      faults = [faultFrom(error)];
    }
    closeToast();
    byId('gallery', HTMLDialogElement).close();
    this.edit(source, faults);
  }

  private async open(source: Source, xml: string, notes: api.Diagnostic[]): Promise<void> {
    const { session } = this;
    const kernel = source.kernel || source.kernels[0];
    const name = source.name === UNNAMED && kernel ? kernel : source.name.replace(/\.\w+$/, '');
    const code = await api.generate(xml);
    // It is unsaved work, since no file holds these blocks.
    await session.open(name, xml, { source, baseline: '' });
    if (session.current.source !== source) return;
    this.project.spreadOut();
    this.importedXml = this.project.xml;
    this.held.hold(code, notes);
    this.dialog.close();
    byId('gallery', HTMLDialogElement).close();
    if (code.outline) this.inputs.show(code.outline);
    const offers = offerData(this.inputs, this.dialog.data.splice(0));
    const news = [t('{file} is now a project.', { file: source.name }), ...offers].join(' ');
    this.withdrawOffer = showToast(news, t('Kernel and sizes…'), () => {
      this.edit(source);
    });
  }
}
