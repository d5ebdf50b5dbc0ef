// What pressing Run does.
import type * as Blockly from 'blockly/core';
import { getServer } from '../api';
import type { RunKind, Server } from '../api';
import { byId, onClick } from '../dom';
import { t } from '../i18n';
import type { Project } from '../project/project';
import type { Session } from '../project/session';
import { confirm } from '../views/ask';
import type { Views } from '../views/layout';
import { startMenu } from '../views/menu';
import { attempt } from '../views/toast';
import type { CurrentBasis } from './basis';
import type { Inputs } from './inputs';
import type { Outcome, RunPanel } from './run_panel';

interface Parts {
  project: Project;
  session: Session;
  panel: RunPanel;
  inputs: Inputs;
  /** The XML of the blocks, with any edit that is under way. */
  currentXml: () => Promise<string>;
  onStart: () => void;
  /** `isCurrent` says that the blocks are still those that ran. */
  showFindings: (outcome: Outcome, isCurrent: boolean) => void;
}

function riskOn(server: Server): string {
  if (server.class)
    return t(
      'This project came with raw-text blocks or block packs that you have not run before. They run on the class’s server, in a sandbox with no network, and get none of your files but the inputs that you choose. They can still do something other than they claim, so read them first.',
    );
  if (server.sandbox)
    return t(
      'This project came with raw-text blocks or block packs that you have not run before. They run in a sandbox with no network or home folder, but can read and replace data files in the project’s folder. So read them, and run them only if you trust their author.',
    );
  return t(
    'This project came with raw-text blocks or block packs that you have not run before. They run on this computer with your rights, so read them, and run them only if you trust their author.',
  );
}

/** Asks first if the project holds source text from elsewhere. */
export async function mayRun(
  { project, session }: { project: Pick<Project, 'trust'>; session: Session },
  xml: string,
): Promise<boolean> {
  const texts = await project.trust.textsToAskAbout(xml);
  if (texts.length > 0) {
    const isTrusted = await confirm(
      t('Run source text from elsewhere?'),
      // Asked anew, since the server may have been started again with other flags.
      riskOn(await getServer()),
      t('Trust and run'),
      texts.join('\n\n'),
    );
    if (!isTrusted) return false;
  }
  await project.trust.approve(xml);
  session.update({});
  return true;
}

/** Resolves to null if the run did not start, or did not finish. */
type Runner = (kind: RunKind) => Promise<Outcome | null>;

/** What the inspector and the tuner need of the editor. */
export interface RunTools extends Pick<Parts, 'panel' | 'inputs'> {
  workspace: Blockly.WorkspaceSvg;
  views: Views;
  basis: CurrentBasis;
  run: Runner;
  selectBlock: (id: string | null) => void;
}

export function startRunner(parts: Parts): Runner {
  const { project, panel, inputs } = parts;
  const runAs: Runner = async (kind) => {
    let outcome: Outcome | null = null;
    await attempt(async () => {
      if (!panel.isRunning && !(await panel.awaitFiles(inputs))) return;
      const xml = await parts.currentXml();
      if (panel.isRunning || document.querySelector('dialog[open]') || !(await mayRun(parts, xml)))
        return;
      const device = byId('device', HTMLSelectElement).value;
      const { settings, files, columns } = inputs;
      parts.onStart();
      outcome = await panel.run({ ...kind, xml, device, settings, files, columns });
      if (!outcome) return;
      const { diagnostics } = outcome;
      for (const each of diagnostics) each.message = each.message.replace(/^--set /, '');
      parts.showFindings(outcome, xml === project.xml);
      // If the blocks changed meanwhile, the list belongs to them as they are now.
      if (xml !== project.xml) panel.appendErrors(diagnostics);
    });
    return outcome;
  };
  inputs.projectXml = () => project.xml;
  panel.onRunAgain = runAs;
  const run = (): Promise<unknown> => runAs({ route: 'run', query: {} });
  onClick('run', run);
  startMenu('run-menu', 'run-more', 'right');
  onClick('run-unchecked', () => runAs({ route: 'run', query: { unchecked: '1' } }));
  byId('inputs', HTMLFormElement).addEventListener('submit', (event) => {
    event.preventDefault();
  });
  window.addEventListener(
    'keydown',
    (event) => {
      const isInField =
        event.target instanceof HTMLInputElement && event.target.form?.id === 'inputs';
      if (event.key === 'F9' || (event.key === 'Enter' && isInField)) void run();
    },
    { capture: true },
  );
  return runAs;
}
