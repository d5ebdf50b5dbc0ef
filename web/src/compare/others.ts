// The projects that the open one is compared with: saved ones, examples and chosen files.
import * as api from '../api';
import { create, messageOf } from '../dom';
import { t } from '../i18n';
import type { Session } from '../project/session';
import { Trust } from '../project/trust';
import { formatXml, parseXml } from '../project/xml_text';
import { mayRun } from '../results/runner';
import { describeExamples } from '../views/example_list';
import { showToast } from '../views/toast';
import { chip, filePicker } from './options';

/** With the open one, as many as the server takes. */
const MAX_OTHERS = 7;
const FROM_FILES = 'files';

/** It is called for each comparison, since a saved project may have changed. */
type Reader = () => Promise<string>;

export class OtherProjects {
  onChange?: () => void;
  /** It differs whenever the list does. */
  version = 0;
  readonly menu = create('select', { id: 'compare-add', ariaLabel: t('Add a project…') });
  readonly chips = create('ul', { id: 'compare-others', className: 'chips' });
  readonly picker = filePicker(this.addFiles.bind(this));
  /** Both go by the name that is shown. */
  private readonly chosen = new Map<string, Reader>();
  private readonly offered = new Map<string, Reader>();
  private savedNames: string[] | undefined;

  constructor(private readonly session: Session) {
    Object.assign(this.picker, { accept: '.xml', multiple: true });
    this.menu.addEventListener('change', () => {
      const { value } = this.menu;
      const read = this.offered.get(value);
      this.menu.value = '';
      if (read) this.set(value, read);
      else if (value === FROM_FILES) this.picker.click();
    });
    for (const event of ['pointerenter', 'focus'])
      this.menu.addEventListener(event, () => void this.listSaved());
    this.fillMenu([]);
  }

  get isEmpty(): boolean {
    return this.chosen.size === 0;
  }

  /** For another project. */
  reset(): void {
    this.chosen.clear();
    this.draw();
  }

  async listSaved(): Promise<void> {
    this.fillMenu(await this.session.store.list().catch(() => []));
  }

  /** Null if one holds source text that the user does not trust. Throws if one cannot be read. */
  async read(): Promise<File[] | null> {
    const files: File[] = [];
    for (const [name, read] of this.chosen) {
      // What the user is asked about is what is sent, however the file spells it.
      const xml = await read()
        .then((text) => formatXml(parseXml(text)))
        .catch((cause: unknown) => {
          throw new Error(`${name}: ${messageOf(cause)}`, { cause });
        });
      const trust = new Trust();
      trust.noteLoaded(xml);
      if (!(await mayRun({ project: { trust }, session: this.session }, xml))) return null;
      files.push(new File([xml], name));
    }
    return files;
  }

  private fillMenu(savedNames: string[]): void {
    if (JSON.stringify(savedNames) === JSON.stringify(this.savedNames)) return;
    this.savedNames = savedNames;
    const offer = (text: string, shownName: string, read: Reader): HTMLOptionElement => {
      this.offered.set(shownName, read);
      return new Option(text, shownName);
    };
    const saved = savedNames.map((name) =>
      offer(name, t('{name} (saved)', { name }), async () =>
        api.decodeFile((await this.session.store.read(name)).contents),
      ),
    );
    const examples = describeExamples().map(([name, title]) =>
      offer(title, t('{name} (example)', { name }), () => api.getExample(name)),
    );
    this.menu.replaceChildren(
      new Option(t('Add a project…'), ''),
      new Option(t('Choose a file…'), FROM_FILES),
      create('optgroup', { label: t('Projects'), hidden: saved.length === 0 }, ...saved),
      create('optgroup', { label: t('Examples') }, ...examples),
    );
  }

  private addFiles(files: File[]): void {
    for (const file of files) this.set(file.name, () => api.unchanged(file).then(api.decodeFile));
  }

  private set(name: string, read: Reader | undefined): void {
    if (!read) this.chosen.delete(name);
    else if (this.chosen.has(name) || this.chosen.size < MAX_OTHERS) this.chosen.set(name, read);
    else showToast(t('At most {count} projects can be compared.', { count: MAX_OTHERS + 1 }));
    this.draw();
    this.menu.focus();
  }

  private draw(): void {
    this.version++;
    this.chips.replaceChildren(
      ...[...this.chosen.keys()].map((name) => chip(name, this.set.bind(this, name, undefined))),
    );
    this.onChange?.();
  }
}
