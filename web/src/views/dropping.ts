// Files dropped on the page: a project opens, OpenCL C is imported, and data goes to an input array.
import { t } from '../i18n';
import type { Inputs } from '../results/inputs';
import type { Gallery } from './gallery';
import { showToast } from './toast';

/** Gives each file to an input array, and says where it went. */
export function offerData(inputs: Inputs, files: File[]): string[] {
  // A file that is named after an array comes first, so that no other takes its place.
  const isNamed = ({ name }: File): number => Number(inputs.has(name.replace(/\.\w+$/, '')));
  return [...files]
    .sort((a, b) => isNamed(b) - isNamed(a))
    .map((file) => {
      const array = inputs.offer(file);
      return array === undefined
        ? t('This project has no input array to take {file}.', { file: file.name })
        : t('“{array}” now comes from {file}.', { array, file: file.name });
    });
}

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
    showToast(offerData(inputs, files).join(' '));
  });
}
