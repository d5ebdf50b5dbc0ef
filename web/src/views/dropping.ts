// Files dropped on the page: a project opens, OpenCL C is imported, and data goes to an input array.
import type { Inputs } from '../results/inputs';
import { offerAndTell } from '../results/offering';
import type { Gallery } from './gallery';

export function acceptDrops(gallery: Gallery, inputs: Inputs): void {
  const mark = (isOver: boolean): void => {
    document.body.classList.toggle('dropping', isOver);
  };
  window.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    mark(true);
  });
  window.addEventListener('dragleave', mark.bind(null, false));
  window.addEventListener('drop', (event) => {
    mark(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (event.defaultPrevented || files.length === 0) return;
    event.preventDefault();
    if (gallery.openAmong(files)) return;
    void offerAndTell(inputs, files);
  });
}
