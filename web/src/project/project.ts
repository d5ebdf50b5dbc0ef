// The blocks on the workspace, and their XML.
import * as Blockly from 'blockly/core';
import * as api from '../api';
import { bindNames } from '../blocks/bind_names';
import type { Catalogue, Category } from '../blocks/catalogue';
import { defineMoreBlocks } from '../blocks/define';
import { giveFreshNames } from '../blocks/fresh_name';
import { asOneStep, withoutUndo } from '../blocks/mutation';
import { buildToolbox, cutDown } from '../blocks/toolbox';
import { Packs } from '../packs/packs';
import { loadInto, prepareXml, rehearseLoad, saveFrom } from './loading';
import { GAP, separateStacks, shareColumns, shareLeftEdge } from './spacing';
import { Trust } from './trust';

/** Blockly would drop or change what these diagnostics complain of. */
const UNLOADABLE = new Set(['bad-xml', 'bad-block', 'newer-format', 'too-large']);

export class Project {
  private packCategories: Category[] = [];
  /** The only types of block that the toolbox shows, if there are any. */
  private onlyTypes: string[] = [];
  readonly trust = new Trust();
  /** The server's reply for the blocks that are on the workspace. */
  private adopted: api.Generated | null = null;
  private readonly listeners: ((xml: string) => void)[] = [];
  private loads = 0;
  private loadGroup: string | null = null;
  private creation: Blockly.Events.BlockCreate | null = null;
  private pending: Blockly.Events.Abstract | null = null;

  readonly packs = new Packs(this);

  constructor(
    readonly workspace: Blockly.WorkspaceSvg,
    private readonly catalogue: Catalogue,
  ) {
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

  onChange(listener: (xml: string) => void): void {
    this.listeners.push(listener);
  }

  get categories(): Category[] {
    return [...this.catalogue.categories, ...this.packCategories];
  }

  /** What the toolbox and its search offer. */
  get offered(): Category[] {
    return cutDown(this.categories, this.onlyTypes) ?? this.categories;
  }

  /** With no types, the whole toolbox is back. */
  offerOnly(types: string[]): void {
    if (types.join() === this.onlyTypes.join()) return;
    this.onlyTypes = types;
    this.showToolbox();
  }

  /** Defines these blocks, and shows them in the toolbox in place of the last call's. */
  usePackBlocks(categories: Category[]): void {
    defineMoreBlocks(this.catalogue, categories);
    this.packCategories = categories;
    this.showToolbox();
  }

  get xml(): string {
    return saveFrom(this.workspace);
  }

  get isEmpty(): boolean {
    return this.workspace.getTopBlocks().length + this.workspace.getTopComments().length === 0;
  }

  /**
   * Replaces the blocks, as one step of Undo. If it throws, or a later load wins, it does nothing.
   * `isOwn` says that the user made the change here, so it brings no one else's code.
   */
  async load(xml: string, isOwn = false): Promise<boolean> {
    const dom = await this.prepare(xml);
    if (!dom) return false;
    const before = this.xml;
    asOneStep(this.replaceBlocks.bind(this, dom));
    // The user's own change may still hold a copy of someone else's text.
    if (!isOwn || this.trust.suspects.length > 0) this.trust.noteLoaded(this.xml, before);
    return true;
  }

  /** After a load of stacks whose places are estimates. For Undo, it is a part of that load. */
  spreadOut(areInLine = shareColumns): void {
    const separate = separateStacks.bind(null, this.workspace, areInLine, GAP);
    if (this.loadGroup) asOneStep(separate, this.loadGroup);
    else withoutUndo(separate);
  }

  adopt(generated: api.Generated): void {
    this.adopted = generated;
    this.packs.adopt(generated);
  }

  /** The same for another project, which Undo must not mix with this one. False if a later load won. */
  async open(xml: string, beforeReplacing: () => void): Promise<boolean> {
    const dom = await this.prepare(xml);
    if (!dom) return false;
    beforeReplacing();
    withoutUndo(() => {
      this.replaceBlocks(dom);
      separateStacks(this.workspace, shareLeftEdge);
    });
    this.workspace.clearUndo();
    this.trust.suspects = [];
    this.trust.noteLoaded(this.xml);
    return true;
  }

  private showToolbox(): void {
    const cut = cutDown(this.categories, this.onlyTypes);
    this.workspace.hideChaff();
    this.workspace.updateToolbox(
      cut ? buildToolbox(cut, []) : buildToolbox(this.catalogue.categories, this.packCategories),
    );
  }

  private async prepare(xml: string): Promise<Element | null> {
    const load = ++this.loads;
    const generated = await api.generate(xml);
    const fault = generated.diagnostics.find(({ code }) => UNLOADABLE.has(code));
    if (fault) throw new Error(fault.message);
    if (load !== this.loads) return null;
    this.packs.adopt(generated);
    try {
      const dom = prepareXml(
        xml,
        new Set(this.categories.flatMap(({ blocks }) => blocks.map(({ type }) => type))),
      );
      rehearseLoad(dom);
      return dom;
    } catch (error) {
      if (this.adopted) this.packs.adopt(this.adopted);
      throw error;
    }
  }

  private replaceBlocks(dom: Element): void {
    const before = Blockly.Xml.workspaceToDom(this.workspace);
    this.loadGroup = Blockly.Events.getGroup() || null;
    this.workspace.clear();
    this.packs.noteReplacing();
    try {
      loadInto(this.workspace, dom);
    } catch (error) {
      // Drawing takes more stack than the rehearsal did.
      this.workspace.clear();
      Blockly.Xml.domToWorkspace(before, this.workspace);
      throw error;
    } finally {
      bindNames(this.workspace);
    }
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

    // After a block is put down with the keyboard, Blockly leaves its step of Undo open.
    Blockly.Events.setGroup(false);
    this.nameNewBlock();
    const bind = bindNames.bind(null, this.workspace);
    if (event.recordUndo || event.isUiEvent) asOneStep(bind, event.group);
    else withoutUndo(bind);
    this.notify();
  }

  private notify(): void {
    const xml = this.xml;
    this.trust.noteEdited(xml);
    for (const listener of this.listeners) listener(xml);
  }
}
