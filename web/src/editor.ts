// Builds the editor's parts, and joins them.
import * as Blockly from 'blockly/core';
import type { Diagnostic } from './api';
import type { Catalogue } from './blocks/catalogue';
import { commitComment, commitCommentsWhileTyping } from './blocks/comments';
import { setBlockTypes } from './blocks/help';
import { CodePanel } from './code/code_panel';
import { Comparer } from './compare/comparer';
import { BenchmarkOptions } from './compare/options';
import { Course } from './course/course';
import { byId, onClick } from './dom';
import { Importer } from './import/importer';
import { KernelEdit } from './import/kernel_edit';
import { Findings } from './inspect/findings';
import { Inspector } from './inspect/inspector';
import { Preview } from './preview';
import { Project } from './project/project';
import { Session } from './project/session';
import type { Store } from './project/store';
import { createWorkspace } from './project/workspace';
import { CurrentBasis } from './results/basis';
import { Inputs } from './results/inputs';
import { RunPanel } from './results/run_panel';
import type { Outcome } from './results/run_panel';
import { startRunner } from './results/runner';
import { Tuner } from './tune/tuner';
import { keepFocusWhileRaising } from './views/block_focus';
import { startBlockSearch } from './views/block_search';
import { acceptDrops } from './views/dropping';
import { Gallery } from './views/gallery';
import { HeldProblems } from './views/held_problems';
import { revealBlocks } from './views/layout';
import type { Views } from './views/layout';
import { Problems } from './views/problems';
import { startProjectBar } from './views/project_bar';
import { XmlTab } from './views/xml_tab';

const ROOM_AROUND_BLOCK = 60;

export interface Editor {
  session: Session;
  gallery: Gallery;
  preview: Preview;
}

/** In a lesson, mending the blocks is the student's task. */
function withoutAnswer(diagnostic: Diagnostic): Diagnostic {
  return diagnostic.mend?.kind === 'smaller' ? diagnostic : { ...diagnostic, mend: undefined };
}

function startWorkspaceBar(project: Project, views: Views): void {
  const { workspace } = project;
  onClick('undo', () => {
    workspace.undo(false);
  });
  onClick('redo', () => {
    workspace.undo(true);
  });
  onClick('make-block', project.packs.showDialog.bind(project.packs));
  const showState = (): void => {
    byId('undo', HTMLButtonElement).disabled = workspace.getUndoStack().length === 0;
    byId('redo', HTMLButtonElement).disabled = workspace.getRedoStack().length === 0;
    byId('welcome').hidden = !project.isEmpty;
  };
  project.onChange(showState);
  showState();
  views.onChange(() => {
    workspace.hideChaff();
  });
  startBlockSearch(workspace, () => project.offered);
}

export function createEditor(catalogue: Catalogue, views: Views, store: Store): Editor {
  revealBlocks(views);
  const workspace = createWorkspace(byId('workspace'), catalogue);
  const selectBlock = (id: string | null): void => {
    const block = workspace.getBlockById(id ?? '');
    if (!block) return;
    revealBlocks(views);
    Blockly.svgResize(workspace);
    for (let outer = block.getSurroundParent(); outer; outer = outer.getSurroundParent())
      outer.setCollapsed(false);
    Blockly.getFocusManager().focusNode(block);
    // Blockly scrolls to it only if the focus comes from another block.
    Blockly.renderManagement.triggerQueuedRenders(workspace);
    workspace.scrollBoundsIntoView(block.getBoundingRectangleWithoutChildren(), ROOM_AROUND_BLOCK);
  };
  const project = new Project(workspace, catalogue);
  const session = new Session(project, store);
  const preview = new Preview(project);
  const code = new CodePanel(workspace, views, selectBlock);
  const problems = new Problems(workspace, {
    selectBlock,
    mend: (mend) => void inspector.mend(mend),
    trace: (finding) => void inspector.traceFinding(finding),
  });
  const xmlTab = new XmlTab(project, views);
  const inputs = new Inputs();
  const basis = new CurrentBasis(inputs);
  const panel = new RunPanel(selectBlock, basis);
  const findings = new Findings(basis);

  const held = new HeldProblems((generated, others) => {
    const all = findings.joinWith([...generated.diagnostics, ...others]);
    problems.show(session.current.lesson ? all.map(withoutAnswer) : all);
    code.underline(all.filter(({ isOld }) => !isOld));
  });
  basis.onChange(held.refresh.bind(held));
  const showFindings = (outcome: Outcome, isCurrent: boolean): void => {
    findings.take(outcome);
    // The preview of these blocks may not have come yet.
    if (isCurrent) basis.follow(outcome.code);
    held.refresh();
    inspector.reveal(outcome);
  };
  const currentXml = async (): Promise<string> => {
    commitComment();
    await xmlTab.apply();
    return project.xml;
  };
  const onStart = (): void => {
    importer.withdrawOffer();
  };
  const run = startRunner({ project, session, panel, inputs, currentXml, onStart, showFindings });
  const tools = { workspace, views, panel, inputs, basis, run, selectBlock };
  const inspector = new Inspector(tools);
  const benchmarkOptions = new BenchmarkOptions();
  const tuner = new Tuner(tools, benchmarkOptions);
  const comparer = new Comparer(tools, benchmarkOptions, session);
  const kernelEdit = new KernelEdit(project, session, held);
  preview.onResult((generated, plain) => {
    code.show(generated, plain);
    kernelEdit.follow(generated);
    setBlockTypes(generated.outline?.types ?? {});
    if (generated.outline) inputs.show(generated.outline);
    if (generated.outline) benchmarkOptions.show(generated.outline);
    basis.follow(generated);
    held.follow(generated);
  });
  session.onOpen(() => {
    revealBlocks(views);
    Blockly.svgResize(workspace);
    xmlTab.showProject();
    if (!importer.keepsInputs) inputs.reset();
    panel.reset();
    inspector.reset();
    for (const part of [benchmarkOptions, tuner, comparer]) part.reset();
    findings.reset();
    held.reset();
    const { lesson, source, kernelEdit: edit } = session.current;
    if (source ?? edit) code.turnTo('kernel');
    // A lesson is about its upper stack, and only the host's stacks have a notch on top.
    else if (lesson)
      code.turnTo(workspace.getTopBlocks(true)[0]?.previousConnection ? 'host' : 'kernel');
  });
  const importer = new Importer(project, session, held, inputs);
  const gallery = new Gallery(session, importer, inputs);
  const traceFinding = inspector.traceFinding.bind(inspector);
  new Course({ project, session, preview, held, currentXml, selectBlock, traceFinding });
  const plainSwitch = byId('plain', HTMLInputElement);
  plainSwitch.addEventListener('change', () => {
    preview.setPlain(plainSwitch.checked);
  });
  keepFocusWhileRaising();
  commitCommentsWhileTyping(byId('workspace'));
  startWorkspaceBar(project, views);
  startProjectBar(session, currentXml);
  acceptDrops(gallery, inputs);
  return { session, gallery, preview };
}
