// Translates what index.html says. tests/test_page_translations.py finds the same texts.

const ATTRIBUTES = ['title', 'aria-label', 'placeholder', 'alt'];

/** The space around a text stays, because it parts the text from its neighbours. */
function translateValue(node: Text | Attr, texts: Map<string, string>): void {
  const value = node.nodeValue ?? '';
  const translation = texts.get(value.trim().replace(/\s+/g, ' '));
  if (translation) node.nodeValue = value.replace(value.trim(), () => translation);
}

export function translateStaticText(parent: Node, texts: Map<string, string>): void {
  for (const node of parent.childNodes) {
    if (node instanceof Text) translateValue(node, texts);
    if (!(node instanceof Element) || node.matches('script, style, [translate="no"]')) continue;
    for (const attribute of node.attributes) {
      if (ATTRIBUTES.includes(attribute.name)) translateValue(attribute, texts);
    }
    translateStaticText(node instanceof HTMLTemplateElement ? node.content : node, texts);
  }
}
