// Problems that a grading or an import found. They show for as long as the code stays the same.
import * as api from '../api';

export class HeldProblems {
  private latest: api.Generated | null = null;
  private held: { code: string; diagnostics: api.Diagnostic[] } | null = null;

  constructor(
    private readonly show: (generated: api.Generated, diagnostics: api.Diagnostic[]) => void,
  ) {}

  /** Those that the preview reports anyway are left to it. */
  hold(about: api.Generated, diagnostics: api.Diagnostic[]): void {
    const isKnown = ({ block, message }: api.Diagnostic): boolean =>
      about.diagnostics.some((each) => each.block === block && each.message === message);
    this.held = {
      code: api.codeOf(about),
      diagnostics: diagnostics.filter((each) => !isKnown(each)),
    };
    if (this.latest) this.follow(this.latest);
  }

  follow(generated: api.Generated): void {
    this.latest = generated;
    this.show(generated, this.held?.code === api.codeOf(generated) ? this.held.diagnostics : []);
  }

  /** For another project. If that has the same blocks, no preview follows. */
  reset(): void {
    this.held = null;
    if (this.latest) this.follow(this.latest);
  }
}
