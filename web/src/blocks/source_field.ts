// Several lines of source text on a block.
import * as Blockly from 'blockly/core';
import { create } from '../dom';
import { t } from '../i18n';
import { asOneStep } from './mutation';

const MAX_LINES = 16;
const MAX_COLUMNS = 80;
const FONT_SIZE = 16;
const LINE_HEIGHT = 22;
const PADDING = 8;

function shownLines(text: string): string[] {
  const lines = text.replaceAll('\t', '    ').split('\n');
  const kept = lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES - 1), '…'] : lines;
  return kept.map((line) => (line.length > MAX_COLUMNS ? `${line.slice(0, MAX_COLUMNS)}…` : line));
}

export class SourceField extends Blockly.Field<string> {
  override SERIALIZABLE = true;

  static override fromJson(config: Blockly.FieldTextInputFromJsonConfig): SourceField {
    return new SourceField(config.text ?? '');
  }

  protected override initView(): void {
    super.initView();
    this.fieldGroup_?.classList.add('source-field');
  }

  protected override render_(): void {
    const { dom, Svg } = Blockly.utils;
    const lines = shownLines(this.getValue() ?? '');
    const text = this.getTextElement();
    text.replaceChildren();
    lines.forEach((line, index) => {
      const y = PADDING + (index + 0.5) * LINE_HEIGHT;
      const place = { x: PADDING, y, 'dominant-baseline': 'central' };
      dom.createSvgElement(Svg.TSPAN, place, text).textContent = line;
    });
    // A hidden tab cannot measure text, so the width comes from a canvas.
    const ruler = new OffscreenCanvas(1, 1).getContext('2d');
    if (ruler) ruler.font = `${FONT_SIZE}px monospace`;
    text.style.font = `${FONT_SIZE}px monospace`;
    const widths = lines.map((line) => ruler?.measureText(line).width ?? 0);
    this.size_ = new Blockly.utils.Size(
      Math.max(2 * FONT_SIZE, ...widths) + 2 * PADDING,
      lines.length * LINE_HEIGHT + 2 * PADDING,
    );
    this.positionBorderRect_();
  }

  protected override showEditor_(): void {
    const area = create('textarea', {
      className: 'source-editor',
      value: this.getValue() ?? '',
      spellcheck: false,
      wrap: 'off',
      ariaLabel: t('Source text. Press Escape when done.'),
    });
    const typing = Blockly.utils.idGenerator.genUid();
    area.addEventListener('input', () => {
      asOneStep(this.setValue.bind(this, area.value), typing);
    });
    area.addEventListener('keydown', (event) => {
      event.stopPropagation();
      if (event.key === 'Escape') Blockly.DropDownDiv.hideIfOwner(this, true);
    });
    Blockly.DropDownDiv.clearContent();
    Blockly.DropDownDiv.getContentDiv().append(area);
    Blockly.DropDownDiv.setColour('var(--paper)', 'var(--muted)');
    Blockly.DropDownDiv.showPositionedByField(this);
    area.focus();
  }
}
