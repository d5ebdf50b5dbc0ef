// Keeps the code and the problems in step with the blocks.
import * as api from './api';
import { messageOf } from './dom';
import type { Project } from './project/project';
import { setBanner } from './views/banner';
import { showCode } from './views/code';
import type { Problems } from './views/problems';

export class Preview {
  private shownXml = '';
  private isBusy = false;

  constructor(
    private readonly project: Project,
    private readonly problems: Problems,
  ) {
    project.onChange(() => void this.update());
  }

  /** One request at a time, so that an old reply never replaces a newer one. */
  async update(): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      for (let xml = this.project.xml; xml !== this.shownXml; xml = this.project.xml) {
        const generated = await api.generate(xml);
        this.shownXml = xml;
        this.project.packs.adopt(generated);
        showCode('host', generated.host);
        showCode('kernel', generated.kernel);
        this.problems.show(generated.diagnostics);
        setBanner('server', null);
      }
    } catch (error) {
      setBanner('server', messageOf(error));
    } finally {
      this.isBusy = false;
    }
  }
}
