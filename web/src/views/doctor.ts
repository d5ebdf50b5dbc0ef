// What the machine lacks: a banner, and a page with the commands that mend it.
import * as api from '../api';
import { button, byId, create, messageOf, onClick } from '../dom';
import { t } from '../i18n';
import { recall, remember } from '../preferences';
import { setBanner } from './banner';
import { copyText } from './clipboard';

interface Check {
  name: string;
  status: 'ok' | 'note' | 'warning' | 'error';
  message: string;
  detail: string | null;
  command: string | null;
}

interface Report {
  diagnostics: api.Diagnostic[];
  checks: Check[];
}

/** The codes of the faults whose banner was closed. A new one opens it again. */
const DISMISSED = 'dismissed-faults';
const GRAVEST_FIRST = ['error', 'warning', 'note', 'ok'];

let isForClass = false;
let examination: AbortController | undefined;

function rowOf({ status, message, detail, command }: Check): HTMLLIElement {
  const label = { ok: t('Works'), note: t('Note'), warning: t('Warning'), error: t('Error') };
  const text = create('div', '', create('p', '', message));
  if (detail) text.append(create('pre', 'remark', detail));
  if (command) {
    const copy = button('', t('Copy'), async () => {
      await copyText(command, t('The command is copied.'));
      // The dialog covers the usual message.
      copy.textContent = t('Copied');
    });
    text.append(create('div', 'command row', create('code', '', command), copy));
  }
  return create('li', '', create('span', `verdict ${status}`, label[status]), text);
}

function showChecks(checks: Check[]): void {
  const rows = GRAVEST_FIRST.flatMap((grade) => checks.filter(({ status }) => status === grade));
  byId('doctor-checks', HTMLUListElement).replaceChildren(...rows.map(rowOf));
}

function showBanner({ diagnostics }: Report): void {
  const dismissed = recall(DISMISSED)?.split(' ') ?? [];
  const fresh = diagnostics.filter(({ code }) => !dismissed.includes(code));
  const errors = fresh.filter(({ severity }) => severity === 'error');
  const gravest = errors[0] ?? fresh[0];
  if (!gravest) {
    setBanner('doctor', null);
    return;
  }
  const dismiss = button('quiet', t('Do not show again'), () => {
    remember(DISMISSED, diagnostics.map(({ code }) => code).join(' '));
    setBanner('doctor', null);
  });
  const isMild = errors.length === 0;
  if (isForClass) {
    const advice = t('Tell your teacher, who can run “blockcl doctor” on the server.');
    setBanner('doctor', `${gravest.message} ${advice}`, { buttons: [dismiss], isMild });
  } else {
    const open = button('', t('How to mend it'), openDoctor);
    setBanner('doctor', gravest.message, { buttons: [open, dismiss], isMild });
  }
}

async function openDoctor(): Promise<void> {
  const status = byId('doctor-status', HTMLParagraphElement);
  examination?.abort();
  const { signal } = (examination = new AbortController());
  status.textContent = t('Running a small kernel on each device…');
  showChecks([]);
  byId('doctor-dialog', HTMLDialogElement).showModal();
  try {
    const report = await api.requestJson<Report>('doctor', { signal });
    showChecks(report.checks);
    showBanner(report);
    status.textContent =
      report.diagnostics.length === 0
        ? t('Everything works.')
        : t('Run the commands in a terminal, then start blockcl again.');
  } catch (error) {
    if (!signal.aborted) status.textContent = messageOf(error);
  }
}

/** The server only looks for what is missing, which costs it next to nothing. */
export async function lookForFaults(isClass: boolean): Promise<void> {
  isForClass = isClass;
  byId('open-doctor', HTMLButtonElement).hidden = isClass;
  showBanner(await api.requestJson<Report>('doctor?quick=1'));
}

export function startDoctorPage(): void {
  onClick('open-doctor', openDoctor);
  byId('doctor-dialog', HTMLDialogElement).addEventListener('close', () => examination?.abort());
}
