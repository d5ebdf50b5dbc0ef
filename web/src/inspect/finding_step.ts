// Which of a work-item's steps a finding is about.
import type * as Blockly from 'blockly/core';
import type { Diagnostic } from '../api';
import { groupBy } from '../group_by';
import { isSameId, writes } from './trace';
import type { Item, Step, Trace } from './trace';

/** Not every block records a step, so those around it stand in for it, from the inside out. */
function stepsAt(item: Item, block: Blockly.Block | null): Step[] {
  if (!block) return [];
  const own = item.steps.filter((step) => step.block === block.id);
  if (own.length > 0 || !block.outputConnection) return own;
  return stepsAt(item, block.getParent());
}

/** "p[3]" holds "p[3].x". */
function isAt({ place }: Step, wanted: string): boolean {
  return place === wanted || place.startsWith(`${wanted}.`);
}

/** The first of the steps that another work-item meets at its element, with no barrier between. */
function firstRacing(steps: Step[], { items }: Trace, item: Item): Step | undefined {
  const elementOf = ({ array, index }: Step): string => `${array?.site} ${index}`;
  const ownSteps = groupBy(steps, elementOf);
  const racing = new Set<Step>();
  for (const other of items.filter((each) => each !== item)) {
    const isNeighbour = isSameId(other.group, item.group);
    for (const theirs of other.steps.filter(({ array }) => array)) {
      for (const own of ownSteps.get(elementOf(theirs)) ?? []) {
        const isUnordered = isNeighbour
          ? own.phase === theirs.phase
          : own.array?.space === 'global';
        if (isUnordered && (writes(own) || writes(theirs))) racing.add(own);
      }
    }
  }
  return steps.find((step) => racing.has(step));
}

/** From 0. If the trace was cut before that step, or has none for it, this is the last one. */
export function stepOfFinding(
  finding: Diagnostic,
  trace: Trace,
  item: Item,
  workspace: Blockly.Workspace,
): number {
  const { code, block, trace: { place } = {} } = finding;
  const atBlock = stepsAt(item, workspace.getBlockById(block ?? ''));
  const atPlace = atBlock.filter((step) => place !== undefined && isAt(step, place));
  const steps = atPlace.length > 0 ? atPlace : atBlock;
  let step: Step | undefined;
  if (code === 'race') step = firstRacing(steps, trace, item) ?? steps[0];
  else if (code === 'uninitialised') step = steps[0];
  else step = atBlock.find(({ kind }) => kind === 'fault');
  // A wrong result comes from the last store, and a divergent barrier is the last one reached.
  if (!item.isCut) step ??= steps.at(-1);
  return step ? item.steps.indexOf(step) : item.steps.length - 1;
}
