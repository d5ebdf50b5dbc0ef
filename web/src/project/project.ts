// The open project: the workspace, its XML, and whether it has been saved.
import * as Blockly from 'blockly/core';
import * as api from '../api';
import { bindNames } from '../blocks/bind_names';
import type { Catalogue } from '../blocks/catalogue';
import { defineMoreBlocks } from '../blocks/define';
import { giveFreshNames } from '../blocks/fresh_name';
import { asOneStep, withoutUndo } from '../blocks/mutation';
import { buildToolbox } from '../blocks/toolbox';
import { Packs } from '../packs/packs';
import { formatXml, parseXml } from './xml_text';

/** Blockly would drop or change what these diagnostics complain of. */
const UNLOADABLE = new Set(['bad-xml', 'bad-block', 'unknown-block', 'too-large']);

/** Throws unless every block of `dom` loads. */
function rehearseLoad(dom: Element): void {
  const scratch = new Blockly.Workspace();
  Blockly.Events.disable();
  try {
    Blockly.Xml.domToWorkspace(dom, scratch);
    const loaded = scratch.getAllBlocks().filter((block) => !block.isShadow()).length;
    const expected = [...dom.querySelectorAll('*')].filter(
      (element) => element.localName.toLowerCase() === 'block',
    ).length;
    if (loaded !== expected)
      throw new Error(`Only ${loaded} of its ${expected} blocks would load.`);
  } catch (error) {
    throw error instanceof RangeError
      ? new Error('A stack is too long for the editor. Split it.')
      : error;
  } finally {
    scratch.dispose();
    Blockly.Events.enable();
  }
}

export class Project {
  private savedXml = '';
  private readonly listeners: (() => void)[] = [];
  private loads = 0;
  private loadGroup = '';
  private creation: Blockly.Events.BlockCreate | null = null;
  private pending: Blockly.Events.Abstract | null = null;

  readonly packs: Packs;

  constructor(
    readonly workspace: Blockly.WorkspaceSvg,
    catalogue: Catalogue,
  ) {
    this.packs = new Packs({
      workspace,
      xml: () => this.xml,
      load: this.load.bind(this),
      useCategories: (categories) => {
        defineMoreBlocks(catalogue, categories);
        workspace.updateToolbox(
          buildToolbox({ ...catalogue, categories: [...catalogue.categories, ...categories] }),
        );
      },
    });
    workspace.addChangeListener((event) => {
      if (event.isUiEvent && !(event instanceof Blockly.Events.BlockDrag)) return;
      if (
        event instanceof Blockly.Events.BlockCreate &&
        event.recordUndo &&
        event.group !== this.loadGroup
      ) {
        this.creation = event;
      }
      // One edit fires many events, and they are handled once.
      if (!this.pending) queueMicrotask(this.settle.bind(this));
      if (!this.pending?.recordUndo) this.pending = event;
    });
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  get xml(): string {
    return formatXml(Blockly.Xml.workspaceToDom(this.workspace));
  }

  get isEmpty(): boolean {
    return this.workspace.getTopBlocks().length + this.workspace.getTopComments().length === 0;
  }

  get hasUnsavedWork(): boolean {
    return !this.isEmpty && this.xml !== this.savedXml;
  }

  markSaved(): void {
    this.savedXml = this.xml;
    this.notify();
  }

  /** Replaces the blocks, as one step of Undo. If it throws, they are as they were. */
  async load(xml: string): Promise<void> {
    const load = ++this.loads;
    const generated = await api.generate(xml);
    const fault = generated.diagnostics.find(({ code }) => UNLOADABLE.has(code));
    if (fault) throw new Error(fault.message);
    if (load !== this.loads) return;

    const dom = parseXml(xml);
    this.packs.adopt(generated);
    rehearseLoad(dom);
    asOneStep(() => {
      this.loadGroup = Blockly.Events.getGroup();
      this.workspace.clear();
      Blockly.Xml.domToWorkspace(dom, this.workspace);
      bindNames(this.workspace);
    });
  }

  private nameNewBlock(): void {
    const { blockId, ids, group } = this.creation ?? {};
    this.creation = null;
    const block = this.workspace.getBlockById(blockId ?? '');
    if (block) asOneStep(giveFreshNames.bind(null, block, ids ?? []), group ?? '');
  }

  private settle(): void {
    const event = this.pending;
    this.pending = null;
    // A parameter in mid-drag has not left its kernel yet.
    if (!event || this.workspace.isDragging()) return;

    this.nameNewBlock();
    const bind = bindNames.bind(null, this.workspace);
    if (event.recordUndo || event.isUiEvent) asOneStep(bind, event.group);
    else withoutUndo(bind);
    this.notify();
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }
}
