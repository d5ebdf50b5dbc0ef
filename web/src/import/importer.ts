// Turns dropped, opened or pasted OpenCL C into a new project.
import * as api from '../api';
import { byId, onClick } from '../dom';
import { t } from '../i18n';
import { discardDraft } from '../project/drafts';
import type { Project } from '../project/project';
import type { Session } from '../project/session';
import type { Inputs } from '../results/inputs';
import { offerData } from '../results/offering';
import { confirm } from '../views/ask';
import type { HeldProblems } from '../views/held_problems';
import { attempt, showToast } from '../views/toast';
import { ImportDialog } from './dialog';
import { faultFrom } from './faults';
import { acceptPastedKernels } from './pasting';
import {
  importSource,
  isIncluded,
  isSourceFile,
  newSource,
  readTexts,
  sourceAmong,
  withFindings,
} from './source';
import type { Source } from './source';
import { changedValues, losesWork, partsOf, withValues } from './work';
import type { Parts } from './work';

const UNNAMED = newSource('').name;

export class Importer {
  /** The project that is opening is the open one with other choices, so its inputs stay. */
  keepsInputs = false;
  private readonly dialog = new ImportDialog(this.importAgain.bind(this));
  /** The dialog holds work that no project has. */
  private isUnfinished = false;
  /** The project's kernel.cl that the dialog's source stands for, and that source as it began. */
  private start?: { kernel: string; text: string };
  private imports = 0;
  private closeOffer?: () => void;

  constructor(
    private readonly project: Project,
    private readonly session: Session,
    private readonly held: HeldProblems,
    private readonly inputs: Inputs,
  ) {
    onClick('import', () => attempt(this.showDialog.bind(this)));
    acceptPastedKernels((text) => {
      this.dialog.data = [];
      return this.importNow(newSource(text));
    });
    session.onOpen(() => {
      this.withdrawOffer();
      this.start = undefined;
      if (session.current.source) this.isUnfinished = false;
    });
  }

  /** Those that are no source go to the input arrays. */
  importFiles(files: File[]): Promise<void> {
    this.dialog.data = files.filter((file) => !isSourceFile(file));
    const sources = files.filter(isSourceFile);
    return attempt(async () => this.importNow(sourceAmong(await readTexts(sources))));
  }

  withdrawOffer(): void {
    this.closeOffer?.();
    this.closeOffer = undefined;
  }

  private async currentParts(): Promise<Parts> {
    const { xml } = this.project;
    return partsOf(xml, await api.generate(xml));
  }

  /** The source follows the project's kernel, unless the dialog has text of the user's own. */
  private async showDialog(): Promise<void> {
    const own = this.session.current.source;
    const source = this.isUnfinished ? this.dialog.current : (own ?? newSource(''));
    if (own?.name !== source.name || (this.isUnfinished && source.source !== this.start?.text)) {
      this.edit(source);
      return;
    }
    const { kernel } = await this.currentParts();
    if (own !== this.session.current.source) return;
    const known = this.isUnfinished ? this.start?.kernel : own.imported?.kernel;
    // kernel.cl has its headers and definitions worked in.
    const latest =
      kernel === known || kernel === ''
        ? source
        : { ...source, source: kernel, files: {}, defines: '', guesses: undefined };
    this.start = { kernel: kernel || (known ?? ''), text: latest.source };
    this.edit(latest);
  }

  private edit(source: Source, faults: api.Diagnostic[] = []): void {
    this.dialog.show(source, faults);
    this.isUnfinished = true;
  }

  private importAgain(source: Source): Promise<void> {
    return this.importNow(source, this.session.current.source?.name === source.name);
  }

  /** `isAgain` says that it is the open project with other choices. */
  private async importNow(given: Source, isAgain = false): Promise<void> {
    if (!isAgain) this.start = undefined;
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
        if (isAgain) await this.replace(source, reply.xml, faults);
        else await this.open(source, reply.xml, faults);
        closeToast();
        return;
      }
    } catch (error) {
      faults = [faultFrom(error)];
    }
    closeToast();
    byId('gallery', HTMLDialogElement).close();
    this.edit(source, faults);
  }

  /** The project before stays among the drafts, unless the new one has all that it had. */
  private async replace(source: Source, xml: string, notes: api.Diagnostic[]): Promise<void> {
    const before = this.session.current;
    const imported = before.source?.imported;
    const [now, code] = await Promise.all([this.currentParts(), api.generate(xml)]);
    const isLossy =
      !imported ||
      before.kernelEdit !== undefined ||
      losesWork(imported, now, partsOf(xml, code), this.start?.kernel ?? imported.kernel);
    if (isLossy && !(await mayLeaveWork())) return;
    this.keepsInputs = true;
    await this.open(source, xml, notes, before.name, changedValues(imported, now)).finally(() => {
      this.keepsInputs = false;
    });
    const isSpare =
      !isLossy &&
      now.kernelBlocks === imported.kernelBlocks &&
      before.source.source === source.source;
    if (isSpare && this.session.current.id !== before.id) await discardDraft(before.id);
  }

  private async open(
    source: Source,
    starter: string,
    notes: api.Diagnostic[],
    name = nameFor(source),
    values = new Map<string, string>(),
  ): Promise<void> {
    const { session } = this;
    const xml = withValues(starter, values);
    const code = await api.generate(xml);
    // It is unsaved work, since no file holds these blocks.
    await session.open(name, xml, { source, baseline: '' });
    if (session.current.source !== source) return;
    this.project.spreadOut();
    const imported = partsOf(this.project.xml, code);
    // They stay the user's own through the next import too.
    for (const kept of values.keys()) Reflect.deleteProperty(imported.values, kept);
    session.update({ source: { ...source, imported } });
    this.held.hold(code, notes);
    this.dialog.close();
    byId('gallery', HTMLDialogElement).close();
    if (code.outline) this.inputs.show(code.outline);
    void this.announce(source, this.dialog.data.splice(0));
  }

  private async announce(source: Source, data: File[]): Promise<void> {
    const unused = Object.keys(source.files).filter((file) => !isIncluded(file, source));
    const news = [
      t('{file} is now a project.', { file: source.name }),
      ...unused.map((file) =>
        t('{file} was left out, since {source} does not include it.', {
          file,
          source: source.name,
        }),
      ),
    ];
    const show = (): void => {
      this.closeOffer = showToast(
        news.join(' '),
        t('Kernel and sizes…'),
        this.showDialog.bind(this),
      );
    };
    show();
    const offers = await offerData(this.inputs, data);
    if (!offers?.length) return;
    news.push(...offers);
    show();
  }
}

function nameFor({ name, kernel, kernels }: Source): string {
  const first = kernel || kernels[0];
  return name === UNNAMED && first ? first : name.replace(/\.\w+$/, '');
}

function mayLeaveWork(): Promise<boolean> {
  return confirm(
    t('Import without some of your changes?'),
    t(
      'The new project gets the source in this dialog and a new host, with your files and the values of its parameters. Your other changes stay in the present project, under Projects.',
    ),
    t('Import anyway'),
  );
}
