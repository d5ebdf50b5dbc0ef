// What the latest run found. It stays on its blocks until the code changes.
import type { Diagnostic } from '../api';
import { describeChange } from '../results/basis';
import type { Basis, CurrentBasis } from '../results/basis';
import type { Outcome } from '../results/run_panel';
import { unknownTo } from '../views/held_problems';

/** As opposed to any other error of a run, such as a bad input. */
export const isFinding = ({ count }: Diagnostic): boolean => count !== undefined;

/** Leaves out of `others` what `first` says already, if in other words. */
function merge(first: Diagnostic[], others: Diagnostic[]): Diagnostic[] {
  const isSaid = ({ code, block }: Diagnostic): boolean =>
    block !== null && first.some((each) => each.code === code && each.block === block);
  return [...first, ...others.filter((each) => !isSaid(each))];
}

export class Findings {
  private about: Basis | undefined;
  private found: Diagnostic[] = [];

  constructor(private readonly basis: CurrentBasis) {}

  /** For another project. */
  reset(): void {
    this.about = undefined;
  }

  take({ kind, basis, code, diagnostics }: Outcome): void {
    // A graded round's findings are the grader's to show, since they are about its inputs.
    const own =
      'lesson' in kind.query ? diagnostics.filter((each) => !isFinding(each)) : diagnostics;
    // A trace checks less than Check does, so looking into one finding must not drop the others.
    const keeps = kind.route === 'trace' && this.about && !describeChange(this.about, basis);
    const kept = keeps ? this.found.filter(isFinding) : [];
    this.found = merge(kept, unknownTo(code, own));
    this.about = basis;
  }

  /** The findings, and those of the other problems that they do not repeat. */
  joinWith(others: Diagnostic[]): Diagnostic[] {
    if (this.about?.code !== this.basis.now.code) return others;
    if (this.basis.changeSince(this.about) === null) return merge(this.found, others);
    // With other inputs, that work-item may do something else.
    const old = this.found.map((each) => ({ ...each, isOld: true, trace: undefined }));
    return merge(others, old);
  }
}
