// Moves blocks between sockets in a project's XML. Only the elements around a block are ever
// removed, so that a block which has lost its place can still be given another.
#include "tools/import/edit_merge.h"

static bool is_shadow(const xmlNode *block)
{
    return xmlStrcasecmp(block->name, BAD_CAST "shadow") == 0;
}

xmlNode *socket_block(const xmlNode *socket)
{
    xmlNode *block = socket ? document_part(socket, "block") : NULL;
    return block || !socket ? block : document_part(socket, "shadow");
}

void move_into(xmlNode *parent, xmlNode *element)
{
    xmlUnlinkNode(element);
    xmlAddChild(parent, element);
}

static xmlNode *add_element(xmlNode *parent, const char *element)
{
    return require_memory(xmlNewChild(parent, parent->ns, BAD_CAST element, NULL));
}

static xmlNode *fresh_socket(struct document *document, xmlNode *parent, const char *element,
                             const char *name)
{
    xmlNode *old = document_part(parent, name);
    xmlNode *socket = add_element(parent, element);
    xmlSetProp(socket, BAD_CAST "name", BAD_CAST name);
    if (old)
        xmlAddPrevSibling(old, socket);
    document_remove(document, old);
    return socket;
}

void fill_value(struct document *document, xmlNode *parent, const char *name, xmlNode *block)
{
    xmlNode *old = document_part(parent, name);
    // A shadow can hold only shadows.
    if (block && !is_shadow(block))
        xmlNodeSetName(parent, BAD_CAST "block");
    if (!block)
        document_remove(document, old);
    if (!block || socket_block(old) == block)
        return;
    xmlNode *shadow = old && !is_shadow(block) ? document_part(old, "shadow") : NULL;
    xmlNode *socket = fresh_socket(document, parent, "value", name);
    if (shadow)
        move_into(socket, shadow);
    move_into(socket, block);
}

// Returns an empty <next>.
static xmlNode *cut_below(struct document *document, xmlNode *block, bool goes_on)
{
    document_remove(document, document_part(block, "next"));
    return goes_on ? add_element(block, "next") : NULL;
}

void fill_stack(struct document *document, xmlNode *parent, const char *name,
                const struct list *blocks)
{
    if (blocks->count == 0 && !document_part(parent, name))
        return;
    xmlNode *place = fresh_socket(document, parent, "statement", name);
    for (size_t i = 0; i < blocks->count; i++) {
        xmlNode *next = cut_below(document, blocks->items[i], i + 1 < blocks->count);
        move_into(place, blocks->items[i]);
        place = next;
    }
}

void put_above(struct document *document, xmlNode *block, xmlNode *below)
{
    xmlNode *next = cut_below(document, block, true);
    move_into(below->parent, block);
    move_into(next, below);
}

void put_at_end(struct document *document, xmlNode *block, xmlNode *socket)
{
    cut_below(document, block, false);
    for (xmlNode *above = NULL; (above = socket_block(socket));) {
        socket = document_part(above, "next");
        socket = socket ? socket : add_element(above, "next");
    }
    move_into(socket, block);
}

void set_text(xmlNode *element, const char *text)
{
    // XML holds no control characters.
    xmlChar *clean = require_memory(xmlStrdup(BAD_CAST text));
    for (xmlChar *letter = clean; *letter; letter++)
        *letter = *letter < ' ' && *letter != '\n' && *letter != '\t' ? ' ' : *letter;
    xmlNodeSetContent(element, NULL);
    xmlNodeAddContent(element, clean);
    xmlFree(clean);
}

void replace_block(struct document *document, xmlNode *old, xmlNode *block)
{
    static const char *const position[] = {"x", "y"};
    xmlNode *next = document_part(old, "next");
    for (size_t i = 0; i < COUNT_OF(position); i++) {
        const char *value = document_attribute(document, old, position[i]);
        if (value)
            xmlSetProp(block, BAD_CAST position[i], BAD_CAST value);
    }
    inherit_looks(document, block, old);
    if (next)
        move_into(block, next);
    xmlAddPrevSibling(old, block);
    document_remove(document, old);
}

void place_loose(struct patch *patch, xmlNode *block, int height)
{
    cut_below(&patch->document, block, false);
    move_into(xmlDocGetRootElement(patch->document.xml), block);
    xmlSetProp(block, BAD_CAST "x", BAD_CAST arena_printf(patch->t->arena, "%d", patch->x));
    xmlSetProp(block, BAD_CAST "y", BAD_CAST arena_printf(patch->t->arena, "%d", patch->y));
    patch->y += height + STACK_GAP;
}

void inherit_looks(const struct document *document, xmlNode *block, const xmlNode *old)
{
    static const char *const attributes[] = {"collapsed", "deletable", "movable", "editable"};
    static const char *const elements[] = {"comment", "data"};
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        const char *value = document_attribute(document, old, attributes[i]);
        if (value)
            xmlSetProp(block, BAD_CAST attributes[i], BAD_CAST value);
    }
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        xmlNode *element = document_part(old, elements[i]);
        if (element && !document_part(block, elements[i]))
            move_into(block, element);
    }
}
