// The Output tab: what one run prints, shows and saves, in order.
import type { SavedFile } from '../api';
import { download, fromBase64 } from '../bytes';
import { button, create } from '../dom';
import { t } from '../i18n';
import { Pictures } from './pictures';

/** More than this makes the page slow. */
const MAX_SHOWN_CHARACTERS = 300_000;
const NEAR_END_PIXELS = 40;

export class Output {
  readonly pictures: Pictures;
  /** All of it, which the server limits. */
  private readonly printed: string[] = [];
  private characters = 0;
  private willScroll = false;

  /** It empties the pane. */
  constructor(private readonly pane: HTMLElement) {
    pane.replaceChildren();
    this.pictures = new Pictures(pane);
  }

  get isEmpty(): boolean {
    return !this.pane.hasChildNodes();
  }

  remark(...parts: (string | Node)[]): void {
    this.pane.append(create('div', 'remark', ...parts));
  }

  print(stream: 'stdout' | 'stderr', text: string): void {
    const room = MAX_SHOWN_CHARACTERS - this.characters;
    this.printed.push(text);
    this.characters += text.length;
    if (room < 0) return;
    this.keepEndInView();
    const shown = text.slice(0, room);
    this.pane.append(stream === 'stderr' ? create('span', 'stderr', shown) : shown);
    if (text.length <= room) return;
    const save = button('', t('Download the output'), () => {
      download('output.txt', new Blob(this.printed));
    });
    this.remark(t('The rest is not shown here.'), save);
  }

  offerFile({ name, data }: SavedFile): void {
    // With no type, a browser might add an ending of its own to the name.
    const contents = new Blob([fromBase64(data)], { type: 'application/octet-stream' });
    const save = button('', t('Download {name}', { name }), () => {
      download(name, contents);
    });
    this.keepEndInView();
    this.remark(t('The program saved a file.'), save);
  }

  /** Unless the reader has scrolled up. It measures once a frame, which is all that shows. */
  private keepEndInView(): void {
    if (this.willScroll) return;
    const { scrollHeight, scrollTop, clientHeight } = this.pane;
    this.willScroll = true;
    requestAnimationFrame(() => {
      this.willScroll = false;
      if (scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS)
        this.pane.scrollTop = this.pane.scrollHeight;
    });
  }
}
