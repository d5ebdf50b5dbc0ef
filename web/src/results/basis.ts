// What a result rests on. Once any of it changes, the result is marked as out of date.
import { codeOf } from '../api';
import type { Generated } from '../api';
import { byId } from '../dom';
import { t } from '../i18n';
import type { Inputs } from './inputs';

/** Each part is a text that is equal for as long as that part is the same. */
export type Basis = Record<'code' | 'parameters' | 'files' | 'device', string>;

/** A sentence that says what differs, or null if nothing does. */
export function describeChange(before: Basis, after: Basis): string | null {
  if (before.code !== after.code) return t('Out of date: the blocks have changed.');
  if (before.parameters !== after.parameters) return t('Out of date: a parameter has changed.');
  if (before.files !== after.files) return t('Out of date: an input file has changed.');
  if (before.device !== after.device) return t('Out of date: another device is chosen.');
  return null;
}

/** The basis that a run would have if it started now. */
export class CurrentBasis {
  private code = '';
  private readonly deviceMenu = byId('device', HTMLSelectElement);
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly inputs: Inputs) {
    inputs.onChange = this.announce.bind(this);
    this.deviceMenu.addEventListener('change', this.announce.bind(this));
  }

  get now(): Basis {
    return {
      code: this.code,
      parameters: JSON.stringify([...this.inputs.settings].sort()),
      files: this.inputs.fileVersions,
      device: this.deviceMenu.value,
    };
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  follow(generated: Generated): void {
    if (this.code === codeOf(generated)) return;
    this.code = codeOf(generated);
    this.announce();
  }

  /** Null if the result is current, or if there is none. */
  changeSince(basis: Basis | undefined): string | null {
    return basis ? describeChange(basis, this.now) : null;
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }
}
