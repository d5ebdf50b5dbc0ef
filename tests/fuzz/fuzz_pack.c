// A pack's JSON. If it loads, a project uses each of its blocks on the host and on the device.
#include "block_maker.h"
#include "compiler/project/pack.h"
#include "compiler/project/xml_reader.h"
#include "preview.h"
#include "target.h"

#include <string.h>

static const char variables[] =
    "<block type='array_declare'><field name='NAME'>a</field><field name='TYPE'>int</field>"
    "<value name='SHAPE'><block type='math_number'/></value><next>"
    "<block type='var_declare'><field name='NAME'>x</field>"
    "<value name='VALUE'><block type='math_number'/></value></block></next></block>";

static struct block *holder(struct maker *maker, const char *type, const char *socket,
                            struct block *content)
{
    struct block *block = block_make(&maker->arena, type);
    block_add_socket(&maker->arena, block, socket, content);
    return block;
}

static void add_uses(struct maker *maker, struct list *stacks, const json_t *entry)
{
    struct block *use = make_block(maker, entry, 1);
    maker_learn(maker, use);
    if (json_object_get(entry, "output"))
        use = holder(maker, "text_print", "TEXT", use);
    struct block *loop = holder(maker, "parallel_for", "DO", block_copy(&maker->arena, use));
    block_add_socket(&maker->arena, loop, "SHAPE", block_make(&maker->arena, "math_number"));
    list_add(&maker->arena, stacks, use);
    list_add(&maker->arena, stacks, loop);
}

static void use_pack(const struct catalogue *overlay, const char *text, size_t size)
{
    struct maker maker = {.dice = {size}, .catalogue = overlay};
    struct arena *arena = &maker.arena;
    struct list stacks = {0};
    struct diagnostics ignored = {.arena = arena};
    const char *start = arena_printf(arena, "<xml>%s</xml>", variables);
    REQUIRE(xml_read_project(arena, start, strlen(start), &stacks, &ignored));
    list_add(arena, &maker.names, "a");
    list_add(arena, &maker.names, "x");
    list_add(arena, &maker.blocks[FORM_VALUE], block_make(arena, "math_number"));

    struct block *carrier = block_make(arena, "raw_pack");
    block_add_field(arena, &carrier->fields, "PACK", text);
    list_add(arena, &stacks, carrier);
    const struct pack *pack = overlay->packs.items[0];
    size_t index = 0;
    const json_t *entry = NULL;
    json_array_foreach (json_object_get(pack->category, "blocks"), index, entry)
        add_uses(&maker, &stacks, entry);

    struct buffer xml = {0};
    blocks_write(&xml, &stacks);
    preview(built_in_catalogue(), xml.bytes, xml.length);
    buffer_finish(&xml);
    arena_finish(arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct catalogue overlay;
    catalogue_init_overlay(&overlay, built_in_catalogue());
    struct diagnostics diagnostics = {.arena = &overlay.arena};
    if (size % 31 == 0)
        diagnostics.language = translation_find("ru");
    const char *text = arena_copy(&overlay.arena, (const char *)data, size);
    bool is_loaded = pack_load(&overlay, text, size, size % 2 ? "file" : NULL, NULL, &diagnostics);
    // It is added whole, or refused whole with its first fault.
    REQUIRE(diagnostics.error_count == !is_loaded && overlay.packs.count == is_loaded);
    REQUIRE(is_loaded || overlay.block_types.count == 0);
    if (is_loaded)
        use_pack(&overlay, text, size);
    catalogue_finish(&overlay);
    return 0;
}
