// Each statement nests two elements deeper than the one before it, so libxml2's other parsers
// reach their depth limit at 129 statements. The push parser has no such limit.
#include "compiler/project/xml_reader.h"

#include "compiler/project/ids.h"
#include "compiler/project/xml_text.h"

#include <ctype.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum element {
    IN_ROOT,
    IN_BLOCK,
    IN_SOCKET,
    IN_TEXT,
    IN_VARIABLES,
    IN_MUTATION,
    IN_OTHER, // an element that does not bear on the program
};

// An element that is open.
struct frame {
    struct frame *outer;
    enum element element;
    int nesting;
    int other_nesting;
    int namespaces;
    struct block *block;
    struct socket *socket;
    const char **text; // where the text of a field, comment or variable goes
};

struct tag {
    const char *name;
    int attribute_count;
    const xmlChar **attributes; // five pointers each: name, prefix, URI, value, end of value
};

struct reader {
    struct arena *arena;
    struct arena scratch; // for what the block tree does not keep
    struct diagnostics *diagnostics;
    xmlParserCtxtPtr parser;
    bool is_at_early_end; // all text is read, and it has no closing </xml>
    struct list *stacks;
    struct frame *open;
    struct frame *spare;
    struct buffer text;
    struct id_holders ids;
    size_t variable_count;
    size_t part_count;
    size_t block_count;
    bool saw_root;
    bool failed; // libxml2's own flag stays true when we stop it
};

// The parser goes on to the end of its piece, because stopping it frees the tag being read.
static PRINTF_LIKE(3) void fail(struct reader *reader, const char *code, const char *format, ...)
{
    if (reader->failed)
        return;
    struct origin origin = {0};
    if (reader->open && reader->open->block)
        origin = reader->open->block->origin;
    origin.line = xmlSAX2GetLineNumber(reader->parser);
    va_list arguments;
    va_start(arguments, format);
    report_va(reader->diagnostics, SEVERITY_ERROR, &origin, code, format, arguments);
    va_end(arguments);
    reader->failed = true;
}

static void count_part(struct reader *reader)
{
    if (++reader->part_count > MAX_PARTS)
        fail(reader, "too-large", "The project has more than %d fields, sockets and other parts.",
             MAX_PARTS);
}

// `wanted` is in lower case. Most names differ from it at once.
static bool name_is(const char *name, const char *wanted)
{
    return (*name | ('a' - 'A')) == *wanted && strcasecmp(name, wanted) == 0;
}

static bool tag_is(const struct tag *tag, const char *name)
{
    return name_is(tag->name, name);
}

static const char *attribute_name(const struct tag *tag, size_t index)
{
    return (const char *)tag->attributes[index * 5];
}

static const char *attribute_value(struct reader *reader, const struct tag *tag, size_t index)
{
    const xmlChar **attribute = tag->attributes + index * 5;
    return xml_text_restore(reader->arena, (const char *)attribute[3],
                            (size_t)(attribute[4] - attribute[3]));
}

static const char *attribute(struct reader *reader, const struct tag *tag, const char *name)
{
    for (size_t i = 0; i < (size_t)tag->attribute_count; i++) {
        if (name_is(attribute_name(tag, i), name))
            return attribute_value(reader, tag, i);
    }
    return NULL;
}

static const char *required(struct reader *reader, const struct tag *tag, const char *name)
{
    const char *value = attribute(reader, tag, name);
    if (!value)
        fail(reader, "bad-xml", "A <%s> on line %d has no %s attribute.", tag->name,
             xmlSAX2GetLineNumber(reader->parser), name);
    return value ? value : "";
}

static double coordinate(struct reader *reader, const struct tag *tag, const char *name)
{
    const char *text = attribute(reader, tag, name);
    double value = text ? strtod(text, NULL) : 0;
    return isfinite(value) ? trunc(value) : 0;
}

static struct frame *push(struct reader *reader, enum element element)
{
    struct frame *frame = reader->spare;
    if (frame)
        reader->spare = frame->outer;
    else
        frame = arena_alloc(&reader->scratch, sizeof *frame);
    *frame = reader->open ? *reader->open : (struct frame){0};
    frame->outer = reader->open;
    frame->element = element;
    reader->open = frame;
    return frame;
}

static void open_block(struct reader *reader, const struct tag *tag)
{
    struct block *block = arena_alloc(reader->arena, sizeof *block);
    block->origin = (struct origin){attribute(reader, tag, "id"), required(reader, tag, "type"),
                                    xmlSAX2GetLineNumber(reader->parser)};
    block->is_disabled = is_disabled_by(attribute(reader, tag, "disabled"),
                                        attribute(reader, tag, "disabled-reasons"));

    if (reader->open->element == IN_ROOT) {
        block->x = coordinate(reader, tag, "x");
        block->y = coordinate(reader, tag, "y");
        list_add(reader->arena, reader->stacks, block);
    } else {
        struct socket *socket = reader->open->socket;
        struct block **slot = tag_is(tag, "shadow") ? &socket->shadow : &socket->block;
        if (*slot)
            fail(reader, "bad-xml",
                 "Two blocks share one place on line %d. Put the second in the first's <next>.",
                 block->origin.line);
        *slot = block;
    }
    if (block->origin.id && strlen(block->origin.id) > MAX_NAME_BYTES)
        fail(reader, "too-large", "The id of the block on line %d has more than %d bytes.",
             block->origin.line, MAX_NAME_BYTES);
    if (block->origin.id)
        list_add(&reader->scratch, &reader->ids.blocks, block);
    if (++reader->block_count > MAX_BLOCKS)
        fail(reader, "too-large", "The project has more than %d blocks.", MAX_BLOCKS);
    push(reader, IN_BLOCK)->block = block;
}

static void open_socket(struct reader *reader, const struct tag *tag)
{
    struct frame *frame = push(reader, IN_SOCKET);
    if (tag_is(tag, "next")) {
        frame->socket = &frame->block->next;
        return;
    }
    frame->socket = arena_alloc(reader->arena, sizeof *frame->socket);
    frame->socket->name = required(reader, tag, "name");
    list_add(reader->arena, &frame->block->sockets, frame->socket);
    count_part(reader);
    if (++frame->nesting > MAX_NESTING)
        fail(reader, "too-large", "Blocks are nested more than %d deep. Use variables for parts.",
             MAX_NESTING);
}

static struct field *add_field(struct reader *reader, struct list *fields, const char *name)
{
    struct field *field = arena_alloc(reader->arena, sizeof *field);
    field->name = name;
    list_add(reader->arena, fields, field);
    count_part(reader);
    return field;
}

static void set_id(struct reader *reader, struct field *field, const char *id, struct list *holders)
{
    field->id = id;
    if (id)
        list_add(&reader->scratch, holders, field);
}

static void count_variable(struct reader *reader)
{
    if (++reader->variable_count > MAX_VARIABLES)
        fail(reader, "too-large", "The project has more than %d variables and arguments.",
             MAX_VARIABLES);
}

static void open_variable(struct reader *reader, const struct tag *tag)
{
    struct field *variable = arena_alloc(&reader->scratch, sizeof *variable);
    set_id(reader, variable, attribute(reader, tag, "id"), &reader->ids.variables);
    count_variable(reader);
    push(reader, IN_TEXT)->text = &variable->text;
}

static void add_argument(struct reader *reader, const struct tag *tag)
{
    struct field *argument = add_field(reader, &reader->open->block->arguments, "arg");
    argument->text = required(reader, tag, "name");
    set_id(reader, argument, attribute(reader, tag, "varid"), &reader->ids.references);
    count_variable(reader);
}

static void open_mutation(struct reader *reader, const struct tag *tag)
{
    struct block *block = reader->open->block;
    if (block->mutation.count > 0)
        fail(reader, "bad-xml", "The <mutation> on line %d is the second of its block. Keep one.",
             xmlSAX2GetLineNumber(reader->parser));
    for (size_t i = 0; i < (size_t)tag->attribute_count; i++) {
        char *name = arena_text(reader->arena, attribute_name(tag, i));
        for (char *letter = name; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        add_field(reader, &block->mutation, name)->text = attribute_value(reader, tag, i);
    }
    push(reader, IN_MUTATION);
}

// False if the element's contents are of no interest.
static bool open_part(struct reader *reader, const struct tag *tag)
{
    struct block *block = reader->open->block;
    if (tag_is(tag, "value") || tag_is(tag, "statement") || tag_is(tag, "next")) {
        open_socket(reader, tag);
    } else if (tag_is(tag, "field") || tag_is(tag, "title")) {
        struct field *field = add_field(reader, &block->fields, required(reader, tag, "name"));
        set_id(reader, field, attribute(reader, tag, "id"), &reader->ids.references);
        push(reader, IN_TEXT)->text = &field->text;
    } else if (tag_is(tag, "comment")) {
        push(reader, IN_TEXT)->text = &block->comment;
    } else if (tag_is(tag, "mutation")) {
        open_mutation(reader, tag);
    } else {
        return false;
    }
    return true;
}

static bool open_element(struct reader *reader, const struct tag *tag)
{
    if (!reader->open) {
        if (!tag_is(tag, "xml"))
            fail(reader, "bad-xml", "A project starts with <xml>, but this starts with <%s>.",
                 tag->name);
        reader->saw_root = true;
        push(reader, IN_ROOT);
        return true;
    }
    enum element outer = reader->open->element;
    if ((tag_is(tag, "block") || tag_is(tag, "shadow")) &&
        (outer == IN_ROOT || outer == IN_SOCKET)) {
        open_block(reader, tag);
        return true;
    }
    if (outer == IN_ROOT && tag_is(tag, "variables")) {
        push(reader, IN_VARIABLES);
        return true;
    }
    if (outer == IN_VARIABLES && tag_is(tag, "variable")) {
        open_variable(reader, tag);
        return true;
    }
    if (outer == IN_MUTATION && tag_is(tag, "arg"))
        add_argument(reader, tag);
    return outer == IN_BLOCK && open_part(reader, tag);
}

static void open_other(struct reader *reader, const struct tag *tag)
{
    // Passing over a block would silently change the program.
    if (tag_is(tag, "block"))
        fail(reader, "bad-xml",
             "The <block> on line %d is out of place. It belongs directly in <xml>, <value>, "
             "<statement> or <next>.",
             xmlSAX2GetLineNumber(reader->parser));
    count_part(reader);
    if (++push(reader, IN_OTHER)->other_nesting > MAX_NESTING)
        fail(reader, "too-large", "The elements on line %d are nested more than %d deep.",
             xmlSAX2GetLineNumber(reader->parser), MAX_NESTING);
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes)
{
    (void)prefix;
    (void)uri;
    (void)namespaces;
    (void)defaulted_count;
    struct reader *reader = context;
    // Of a tag that is cut off, the parser gives what there is, and then an error.
    if (reader->is_at_early_end)
        return;
    struct tag tag = {(const char *)name, attribute_count, attributes};
    if (reader->failed)
        return;
    if (!open_element(reader, &tag))
        open_other(reader, &tag);
    reader->open->namespaces += namespace_count;
    if (reader->open->namespaces > MAX_ATTRIBUTES)
        fail(reader, "too-large",
             "The element on line %d has more than %d attributes or namespaces.",
             xmlSAX2GetLineNumber(reader->parser), MAX_ATTRIBUTES);
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    (void)name;
    (void)prefix;
    (void)uri;
    struct reader *reader = context;
    struct frame *frame = reader->open;
    if (reader->failed)
        return;
    if (frame->element == IN_TEXT) {
        *frame->text =
            xml_text_restore(reader->arena, buffer_text(&reader->text), reader->text.length);
        buffer_drop_front(&reader->text, reader->text.length);
    }
    reader->open = frame->outer;
    frame->outer = reader->spare;
    reader->spare = frame;
}

static void on_text(void *context, const xmlChar *text, int length)
{
    struct reader *reader = context;
    if (reader->open && reader->open->text)
        buffer_add(&reader->text, (const char *)text, (size_t)length);
}

static void on_doctype(void *context, const xmlChar *name, const xmlChar *external_id,
                       const xmlChar *system_id)
{
    (void)name;
    (void)external_id;
    (void)system_id;
    struct reader *reader = context;
    fail(reader, "bad-xml", "A project cannot have a DOCTYPE. Remove that line.");
    xmlStopParser(reader->parser);
}

// libxml2 2.12 made the error const.
#if LIBXML_VERSION >= 21200
static void on_error(void *context, const xmlError *error)
#else
static void on_error(void *context, xmlError *error)
#endif
{
    struct reader *reader = context;
    // Such as a prefix that names no namespace. It does no harm, but it takes time.
    if (error->level != XML_ERR_FATAL)
        reader->part_count++;
    if (error->level != XML_ERR_FATAL || reader->failed)
        return;
    const char *reason = error->message ? error->message : "";
    // Which error a cut gives depends on where it is, and on libxml2's version.
    if (reader->is_at_early_end && (reader->open || !reader->saw_root))
        reason = translate(reader->diagnostics,
                           "it stops before its closing </xml>, so a part may be missing");
    report_error(reader->diagnostics, &(struct origin){.line = error->line}, "bad-xml",
                 "The XML is malformed on line %d: %.*s.", error->line, (int)strcspn(reason, "\n"),
                 reason);
    reader->failed = true;
}

static bool has_closing_root(const char *text)
{
    return strstr(text, "</xml>") || strstr(text, ":xml>");
}

static void parse(struct reader *reader, struct xml_text *document)
{
    xmlSAXHandler handler = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
        .internalSubset = on_doctype,
        .serror = on_error,
    };
    reader->parser = require_memory(xmlCreatePushParserCtxt(&handler, reader, NULL, 0, NULL));
    // NOENT decodes &amp; in attributes. It is safe because a DOCTYPE is refused.
    xmlCtxtUseOptions(reader->parser,
                      XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NSCLEAN);
    struct buffer piece = {0};
    while (!reader->failed && xml_text_next(document, &piece)) {
        xmlParseChunk(reader->parser, piece.bytes, (int)piece.length, false);
        if (xmlDictSize(reader->parser->dict) > MAX_XML_NAMES)
            fail(reader, "too-large",
                 "The XML has more than %d different names of elements and attributes.",
                 MAX_XML_NAMES);
    }
    buffer_finish(&piece);
    reader->failed |= document->failed;
    reader->is_at_early_end = !has_closing_root(document->start);
    if (!reader->failed)
        xmlParseChunk(reader->parser, NULL, 0, true);
    if (reader->open || !reader->saw_root)
        fail(reader, "bad-xml", "The XML stops before its closing </xml>.");
    xmlFreeDoc(reader->parser->myDoc);
    xmlFreeParserCtxt(reader->parser);
}

void xml_refuse_size(struct diagnostics *diagnostics)
{
    report_error(diagnostics, NULL, "too-large", "The project is larger than %d MB.",
                 MAX_PROJECT_BYTES >> 20);
}

bool xml_read_text(struct arena *arena, const char *xml, struct list *stacks,
                   struct diagnostics *diagnostics)
{
    struct reader reader = {.arena = arena, .diagnostics = diagnostics, .stacks = stacks};
    struct xml_text document;
    xml_text_init(&document, xml, diagnostics);
    parse(&reader, &document);
    buffer_finish(&reader.text);
    // Each use of a name costs its length, even where the file gives only the id.
    if (!reader.failed &&
        ids_resolve(&reader.scratch, &reader.ids, MAX_PROJECT_BYTES) > MAX_PROJECT_BYTES) {
        xml_refuse_size(diagnostics);
        reader.failed = true;
    }
    arena_finish(&reader.scratch);
    blocks_sort_by_position(stacks);
    return !reader.failed;
}

bool xml_read_project(struct arena *arena, const char *bytes, size_t length, struct list *stacks,
                      struct diagnostics *diagnostics)
{
    struct text_file file = text_file_decode(bytes, length, diagnostics);
    if (file.is_too_large)
        xml_refuse_size(diagnostics);
    else if (file.fault)
        report_error(diagnostics, &(struct origin){.line = file.line}, "bad-xml", "%s", file.fault);
    return file.text && xml_read_text(arena, file.text, stacks, diagnostics);
}

void xml_reader_init(void)
{
    xmlInitParser();
}
