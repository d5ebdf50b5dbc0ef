// Asks the server for the code after each edit.
import * as api from './api';
import { messageOf } from './dom';
import type { Project } from './project/project';
import { setBanner } from './views/banner';

const RETRY_MS = 3000;

export class Preview {
  private wantedXml = '';
  private shownXml = '';
  private wantsPlain = false;
  private isBusy = false;
  private retry: number | undefined;
  private readonly listeners: ((generated: api.Generated, plain: api.Generated | null) => void)[] =
    [];

  constructor(private readonly project: Project) {
    project.onChange((xml) => void this.update(xml));
  }

  /** `plain` is the host without the runtime, while that is asked for. */
  onResult(listener: (generated: api.Generated, plain: api.Generated | null) => void): void {
    this.listeners.push(listener);
  }

  setPlain(wantsPlain: boolean): void {
    this.wantsPlain = wantsPlain;
    this.shownXml = '';
    void this.update();
  }

  /** One request at a time, so that an old reply never replaces a newer one. */
  async update(latest = this.project.xml): Promise<void> {
    this.wantedXml = latest;
    if (this.isBusy) return;
    this.isBusy = true;
    clearTimeout(this.retry);
    try {
      while (this.wantedXml !== this.shownXml) {
        const xml = (this.shownXml = this.wantedXml);
        const [generated, plain] = await Promise.all([
          api.generate(xml),
          this.wantsPlain ? api.generate(xml, 'plain') : null,
        ]);
        if (xml === this.wantedXml) this.project.adopt(generated);
        for (const listener of this.listeners) listener(generated, plain);
        setBanner('server', null);
      }
    } catch (error) {
      this.shownXml = '';
      setBanner('server', messageOf(error));
      this.retry = window.setTimeout(() => void this.update(), RETRY_MS);
    } finally {
      this.isBusy = false;
    }
  }
}
