// A body has one text for both sides, or one for each. Going back and forth loses neither.
import type { Body } from './format';

export class Sides {
  /** The two texts, while the body has only one. */
  private apart: { host: string; device: string } | null = null;

  constructor(private readonly body: Body) {}

  /** The host's text serves both sides, or the device's if the host has none. */
  join(): void {
    const { body } = this;
    if (body.host === undefined && body.device === undefined) return;
    const { host = '', device = '' } = body;
    this.apart = { host, device };
    this.replace({ both: host || device });
  }

  /** What was typed meanwhile goes to the side whose text was shown. */
  part(): void {
    const { both = '', host = both, device = both } = this.body;
    const { apart } = this;
    if (!apart || apart.host === apart.device) this.replace({ host, device });
    else this.replace({ ...apart, [apart.host ? 'host' : 'device']: both });
  }

  private replace(texts: Body): void {
    for (const key of ['both', 'host', 'device']) Reflect.deleteProperty(this.body, key);
    Object.assign(this.body, texts);
  }
}
