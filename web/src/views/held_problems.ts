// Problems that a grading or an import found. They show for as long as the code stays the same.
import * as api from '../api';

/** Those of the diagnostics that the preview of this code does not report anyway. */
export function unknownTo(code: api.Generated, diagnostics: api.Diagnostic[]): api.Diagnostic[] {
  const isKnown = ({ block, message }: api.Diagnostic): boolean =>
    code.diagnostics.some((each) => each.block === block && each.message === message);
  return diagnostics.filter((each) => !isKnown(each));
}

export class HeldProblems {
  private latest: api.Generated | null = null;
  private held: { code: string; diagnostics: api.Diagnostic[] } | null = null;

  constructor(
    private readonly show: (generated: api.Generated, diagnostics: api.Diagnostic[]) => void,
  ) {}

  hold(about: api.Generated, diagnostics: api.Diagnostic[]): void {
    this.held = { code: api.codeOf(about), diagnostics: unknownTo(about, diagnostics) };
    this.refresh();
  }

  follow(generated: api.Generated): void {
    this.latest = generated;
    this.show(generated, this.held?.code === api.codeOf(generated) ? this.held.diagnostics : []);
  }

  /** For another project. If that has the same blocks, no preview follows. */
  reset(): void {
    this.held = null;
    this.refresh();
  }

  refresh(): void {
    if (this.latest) this.follow(this.latest);
  }
}
