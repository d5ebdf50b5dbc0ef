#include "compiler/project/document.h"

#include "compiler/project/xml_text.h"

#include <libxml/parser.h>
#include <math.h>
#include <stdlib.h>

enum { OPTIONS = XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOERROR | XML_PARSE_NOWARNING };

static bool is_element(const xmlNode *node, const char *name)
{
    return node->type == XML_ELEMENT_NODE && xmlStrcasecmp(node->name, BAD_CAST name) == 0;
}

static const char *take_text(const struct document *document, xmlChar *text)
{
    const char *copy =
        text ? xml_text_restore(document->arena, (char *)text, strlen((char *)text)) : NULL;
    xmlFree(text);
    return copy;
}

const char *document_attribute(const struct document *document, const xmlNode *node,
                               const char *name)
{
    return take_text(document, xmlGetProp(node, BAD_CAST name));
}

// Without recursion: a stack is as deep in the XML as it is long.
static void list_blocks(struct document *document)
{
    xmlNode *node = xmlDocGetRootElement(document->xml);
    while (node) {
        if (is_element(node, "block") || is_element(node, "shadow")) {
            const char *id = document_attribute(document, node, "id");
            list_add(document->arena, &document->blocks, node);
            if (id && !map_get(&document->by_id, id))
                map_set(document->arena, &document->by_id, id, node);
        }
        xmlNode *next = xmlFirstElementChild(node);
        for (; !next && node->type == XML_ELEMENT_NODE; node = node->parent)
            next = xmlNextElementSibling(node);
        node = next;
    }
}

bool document_read(struct document *document, const char *text, struct diagnostics *diagnostics)
{
    *document = (struct document){.arena = diagnostics->arena};
    struct xml_text source;
    struct buffer piece = {0};
    struct buffer whole = {0};
    xml_text_init(&source, text, diagnostics);
    while (xml_text_next(&source, &piece))
        buffer_add(&whole, piece.bytes, piece.length);
    document->xml = xmlReadMemory(buffer_text(&whole), (int)whole.length, NULL, "UTF-8", OPTIONS);
    buffer_finish(&piece);
    buffer_finish(&whole);
    if (document->xml)
        list_blocks(document);
    else
        report_error(diagnostics, NULL, "bad-xml", "The XML stops before its closing </xml>.");
    return document->xml != NULL;
}

const char *document_text(const struct document *document)
{
    xmlBuffer *buffer = require_memory(xmlBufferCreate());
    xmlBufferSetAllocationScheme(buffer, XML_BUFFER_ALLOC_DOUBLEIT);
    xmlNodeDump(buffer, document->xml, xmlDocGetRootElement(document->xml), 0, 0);
    const char *text = xml_text_restore(document->arena, (const char *)xmlBufferContent(buffer),
                                        (size_t)xmlBufferLength(buffer));
    xmlBufferFree(buffer);
    return text;
}

void document_finish(struct document *document)
{
    list_foreach (xmlNode *node, &document->removed)
        xmlFreeNode(node);
    xmlFreeDoc(document->xml);
}

xmlNode *document_part(const xmlNode *block, const char *name)
{
    for (xmlNode *part = block->children; part; part = part->next) {
        const xmlAttr *named = xmlHasProp(part, BAD_CAST "name");
        if (named ? named->children && xmlStrEqual(named->children->content, BAD_CAST name)
                  : is_element(part, name))
            return part;
    }
    return NULL;
}

const char *document_field(const struct document *document, const xmlNode *block, const char *name)
{
    const xmlNode *field = document_part(block, name);
    return field ? take_text(document, xmlNodeGetContent(field)) : NULL;
}

xmlNode *document_add(struct document *document, xmlNode *parent, const char *xml)
{
    xmlNode *root = xmlDocGetRootElement(document->xml);
    xmlNode *node = NULL;
    xmlParseInNodeContext(root, xml, (int)strlen(xml), OPTIONS, &node);
    return xmlAddChild(parent ? parent : root, require_memory(node));
}

void document_remove(struct document *document, xmlNode *node)
{
    if (!node || !node->parent)
        return;
    xmlUnlinkNode(node);
    list_add(document->arena, &document->removed, node);
}

// Adds a block where this one is.
static xmlNode *add_beside(struct document *document, xmlNode *block, const char *xml)
{
    static const char *const position[] = {"x", "y"};
    xmlNode *added = xmlAddPrevSibling(block, document_add(document, NULL, xml));
    for (size_t i = 0; i < COUNT_OF(position); i++) {
        const char *value = document_attribute(document, block, position[i]);
        if (value)
            xmlSetProp(added, BAD_CAST position[i], BAD_CAST value);
        xmlUnsetProp(block, BAD_CAST position[i]);
    }
    return added;
}

void document_insert_above(struct document *document, xmlNode *block, const char *xml)
{
    xmlNode *next = document_add(document, add_beside(document, block, xml), "<next/>");
    xmlUnlinkNode(block);
    xmlAddChild(next, block);
}

xmlNode *document_outermost(xmlNode *block)
{
    xmlNode *outermost = block;
    for (xmlNode *node = block->parent; node; node = node->parent) {
        if (is_element(node, "statement") && !document_part(node->parent, "BODY"))
            outermost = node->parent;
    }
    return outermost;
}

static int coordinate(const struct document *document, const xmlNode *block, const char *name)
{
    const char *text = document_attribute(document, block, name);
    return (int)fmax(-1e8, fmin(1e8, text ? strtod(text, NULL) : 0));
}

void document_corner(const struct document *document, int *top, int *right)
{
    *top = *right = 0;
    for (const xmlNode *node = xmlDocGetRootElement(document->xml)->children; node;
         node = node->next) {
        if (!is_element(node, "block"))
            continue;
        *top = (int)fmin(*top, coordinate(document, node, "y"));
        *right = (int)fmax(*right, coordinate(document, node, "x"));
    }
}
