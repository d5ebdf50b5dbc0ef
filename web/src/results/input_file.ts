// The file of one input array, with its columns and what the server's readers make of it.
import * as api from '../api';
import { messageOf } from '../dom';

export const ENDINGS = ['.csv', '.tsv', '.txt', '.npy', '.npz', '.png', '.jpg', '.jpeg'];
/** Any other failure to ask says nothing about the file, and a run will judge it. */
const FAULTS_OF_THE_FILE = ['too-large', 'write-failed', 'changed-file'];

export class InputFile {
  /** As --columns takes them, or null to leave the choice to the reader. */
  columns: string | null = null;
  table: api.TablePreview | undefined;
  shape: number[] | undefined;
  members: string[] = [];
  /** Why it cannot be used as it is. */
  problem: string | null = null;
  leftOutLabels = false;
  private checking: AbortController | null = null;

  constructor(
    readonly array: string,
    readonly file: File,
  ) {}

  get isBeingChecked(): boolean {
    return this.checking !== null;
  }

  get hasColumnsToChoose(): boolean {
    return (this.table?.columns.length ?? 0) > 1;
  }

  /** Columns of labels are left out, unless the user has chosen. A later check ends this one. */
  async check(xml: string): Promise<void> {
    this.checking?.abort();
    const checking = (this.checking = new AbortController());
    await this.ask(xml, checking.signal);
    const { taken = [], columns = [] } = this.table ?? {};
    const numbers = taken.filter((index) => columns[index]?.numbers);
    const hasLabels = numbers.length > 0 && numbers.length < taken.length;
    if (this.problem !== null && this.columns === null && hasLabels && !checking.signal.aborted) {
      this.take(numbers);
      this.leftOutLabels = true;
      await this.ask(xml, checking.signal);
    }
    if (this.checking === checking) this.checking = null;
  }

  take(indices: number[]): void {
    if (!this.table) return;
    const { columns } = this.table;
    this.table.taken = indices;
    // A heading in another encoding has lost its letters on the way here.
    const keyOf = (index: number): string => {
      const key = columns[index]?.key ?? '\ufffd';
      return key.includes('\ufffd') ? `#${index + 1}` : key;
    };
    this.columns = indices.map(keyOf).join(',');
  }

  stopChecking(): void {
    this.checking?.abort();
  }

  private async ask(xml: string, signal: AbortSignal): Promise<void> {
    const { name } = this.file;
    // For an unknown ending, the name alone gets the refusal.
    const isKnown = ENDINGS.some((ending) => name.toLowerCase().endsWith(ending));
    const file = isKnown ? this.file : new File([], name);
    const columns = new Map(this.columns === null ? [] : [[this.array, this.columns]]);
    try {
      const reply = await api.preview(
        { xml, files: new Map([[this.array, file]]), columns },
        signal,
      );
      if (signal.aborted) return;
      this.table = reply.table ?? this.table;
      this.shape = reply.shape;
      this.members = reply.members ?? [];
      this.problem =
        reply.diagnostics.find(({ severity }) => severity === 'error')?.message ?? null;
    } catch (error) {
      if (signal.aborted) return;
      const isItsFault =
        error instanceof api.Refusal && FAULTS_OF_THE_FILE.includes(error.code ?? '');
      this.shape = undefined;
      this.problem = isItsFault ? messageOf(error) : null;
    } finally {
      if (!isKnown) api.releaseFile(file);
    }
  }
}
