// A row of numbered sockets: the parts of a join, or the arguments of a launch.
import * as Blockly from 'blockly/core';
import { t } from '../i18n';
import { shadowFor } from './catalogue';
import type { Repeat, ShadowState } from './catalogue';
import { BUTTONS, addButtons, defineMutation, mutate, withoutUndo } from './mutation';

/** A socket that a launch needs for one parameter of its kernel. */
export interface WantedSocket {
  id: string;
  label: string;
  shadow: ShadowState | null;
}

interface Argument {
  shadow: Blockly.serialization.blocks.State | null;
  childId: string;
}

export class SocketRow {
  private static readonly rows = new WeakMap<Blockly.Block, SocketRow>();
  private count = 0;
  /** The parameter that each socket stands for, once known. */
  private followed: string[] = [];
  /** What each parameter's socket last held. */
  private readonly earlier = new Map<string, Argument>();

  /** Undo does not record shadow blocks, so a socket that comes back gets its own from here. */
  private readonly removedShadows: Argument['shadow'][] = [];

  private constructor(
    private readonly block: Blockly.Block,
    readonly repeat: Repeat,
  ) {}

  static of(block: Blockly.Block): SocketRow | undefined {
    return SocketRow.rows.get(block);
  }

  static attach(block: Blockly.Block, repeat: Repeat): void {
    const row = new SocketRow(block, repeat);
    SocketRow.rows.set(block, row);
    if (repeat.follows === undefined) {
      addButtons(block, row.step.bind(row, -1), row.step.bind(row, 1));
    }
    row.resize(repeat.count);
    defineMutation(
      block,
      () => ({ [repeat.attribute]: row.count }),
      (count) => {
        row.resize(count(repeat.attribute, repeat.count));
        row.followed = [];
      },
    );
  }

  /** Each argument stays with its parameter when parameters are added, removed or reordered. */
  follow(wanted: WantedSocket[]): void {
    const ids = wanted.map(({ id }) => id);
    // The sockets are derived from the kernel, so undoing a change there puts them back too.
    withoutUndo(() => {
      if (ids.length !== this.count || ids.some((id, i) => id !== this.followed[i])) {
        this.rearrange(wanted);
      }
      wanted.forEach(({ label }, i) =>
        this.input(i)?.fieldRow[0]?.setValue(
          i === 0 ? t('with {name}:', { name: label }) : `${label}:`,
        ),
      );
    });
    this.followed = ids;
  }

  private rearrange(wanted: WantedSocket[]): void {
    // After loading, or with another kernel, arguments go by position.
    const isRelated = wanted.some(({ id }) => this.followed.includes(id));
    const owners = Array.from({ length: this.count }, (_, i) =>
      isRelated ? this.followed[i] : (wanted[i]?.id ?? this.followed[i]),
    );
    owners.forEach((owner, i) => {
      if (owner === undefined || owner !== wanted[i]?.id) this.setAside(i, owner ?? '');
    });
    mutate(this.block, () => {
      this.resize(wanted.length);
    });
    wanted.forEach((socket, i) => {
      if (owners[i] !== socket.id) this.fill(i, socket);
    });
  }

  private setAside(index: number, parameter: string): void {
    const connection = this.input(index)?.connection;
    const shadow = connection?.getShadowState(true);
    const child = connection?.targetBlock();
    if (child && !child.isShadow()) child.unplug();
    this.earlier.set(parameter, {
      shadow: shadow ? { ...shadow, id: undefined } : null,
      childId: child?.id ?? '',
    });
  }

  private fill(index: number, { id, shadow }: WantedSocket): void {
    const connection = this.input(index)?.connection;
    const earlier = this.earlier.get(id);
    connection?.setShadowState(earlier ? earlier.shadow : shadow);
    const child = this.block.workspace.getBlockById(earlier?.childId ?? '');
    if (child?.outputConnection && !child.getParent()) connection?.connect(child.outputConnection);
  }

  private input(index: number): Blockly.Input | null {
    return this.block.getInput(`${this.repeat.socket}${index}`);
  }

  private step(change: number): void {
    mutate(this.block, () => {
      this.resize(Math.max(this.count + change, this.repeat.minimum));
    });
    const added = change > 0 ? this.input(this.count - 1)?.connection : null;
    if (added && !added.isConnected() && this.repeat.default !== undefined) {
      added.setShadowState(shadowFor(this.repeat.default));
    }
  }

  private resize(count: number): void {
    while (this.count > count) {
      const name = `${this.repeat.socket}${--this.count}`;
      this.removedShadows[this.count] =
        this.block.getInput(name)?.connection?.getShadowState(true) ?? null;
      this.block.removeInput(name);
    }
    while (this.count < count) {
      const input = this.block
        .appendValueInput(`${this.repeat.socket}${this.count}`)
        .setCheck('Value');
      if (this.repeat.follows !== undefined) {
        input.appendField(new Blockly.FieldLabel(''));
      } else {
        if (this.count === 0 && this.repeat.label) input.appendField(this.repeat.label);
        this.block.moveInputBefore(input.name, BUTTONS);
        input.connection?.setShadowState(this.removedShadows[this.count] ?? null);
      }
      this.count++;
    }
  }
}
