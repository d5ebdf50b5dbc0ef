// Changes a project block by block. Changed bytes would nearly all end in libxml2.
#include "block_maker.h"
#include "compiler/project/xml_reader.h"
#include "preview.h"
#include "target.h"

// Enough for work that doubles at each level to pass any time limit.
enum { MAX_REPEATS = 48 };

struct opening {
    struct socket *socket;
    enum block_form form;
};

struct project {
    struct list stacks;
    struct list blocks;
    struct list openings;
};

static const json_t *part_of(struct maker *maker, const struct block *block, const char *name)
{
    const struct block_type *type = catalogue_block_type(maker->catalogue, block->origin.type);
    return type ? map_get(&type->parts, name) : NULL;
}

static enum block_form form_of(struct maker *maker, const struct block *block)
{
    const struct block_type *type = catalogue_block_type(maker->catalogue, block->origin.type);
    return type ? type->form : FORM_VALUE;
}

static void survey(struct maker *maker, struct project *project, struct block *block);

static void add_opening(struct maker *maker, struct project *project, struct opening opening)
{
    struct opening *copy = arena_alloc(&maker->arena, sizeof *copy);
    *copy = opening;
    list_add(&maker->arena, &project->openings, copy);
    opening.socket->block = (struct block *)socket_content(opening.socket);
    opening.socket->shadow = NULL;
    if (opening.socket->block)
        survey(maker, project, opening.socket->block);
}

static void survey(struct maker *maker, struct project *project, struct block *block)
{
    list_add(&maker->arena, &project->blocks, block);
    for (size_t i = 0; i < block->sockets.count; i++) {
        struct socket *socket = block->sockets.items[i];
        const json_t *part = part_of(maker, block, socket->name);
        // The catalogue does not list numbered sockets.
        enum block_form form =
            !part && socket->block ? form_of(maker, socket->block) : socket_form(part);
        add_opening(maker, project, (struct opening){socket, form});
    }
    enum block_form form = form_of(maker, block);
    if (form != FORM_VALUE && form != FORM_FILL && form != FORM_DEFINITION)
        add_opening(maker, project, (struct opening){&block->next, form});
}

static bool read_project(struct maker *maker, struct project *project, const uint8_t *xml,
                         size_t size)
{
    struct diagnostics ignored = {.arena = &maker->arena};
    const char *text = arena_copy(&maker->arena, (const char *)xml, size);
    if (!xml_read_project(&maker->arena, text, size, &project->stacks, &ignored))
        return false;
    for (size_t i = 0; i < project->stacks.count; i++)
        survey(maker, project, project->stacks.items[i]);
    for (size_t i = 0; i < project->blocks.count; i++)
        maker_learn(maker, project->blocks.items[i]);
    return project->openings.count > 0;
}

// A statement goes in above the old one. A value takes its place.
static void put(const struct opening *opening, struct block *block)
{
    if (block && opening->form != FORM_VALUE && opening->form != FORM_FILL)
        block->next.block = opening->socket->block;
    opening->socket->block = block;
}

static void insert(struct maker *maker, struct project *project)
{
    const struct opening *opening = pick(&maker->dice, &project->openings);
    bool fits = !one_in(&maker->dice, 20);
    put(opening,
        make_any(maker, fits ? opening->form : roll(&maker->dice, FORM_DEFINITION + 1), 2));
}

static void drop(struct maker *maker, struct project *project)
{
    struct socket *socket = ((struct opening *)pick(&maker->dice, &project->openings))->socket;
    if (socket->block)
        socket->block = socket->block->next.block;
}

// Puts what an opening holds inside another block, and sometimes inside many of the same.
static void wrap(struct maker *maker, struct project *project)
{
    const struct opening *opening = pick(&maker->dice, &project->openings);
    struct block *outer = make_any(maker, opening->form, 1);
    if (!outer || outer->sockets.count == 0)
        return;
    size_t index = roll(&maker->dice, outer->sockets.count);
    struct socket *inner = outer->sockets.items[index];
    if (socket_form(part_of(maker, outer, inner->name)) != opening->form)
        return;
    inner->block = NULL;
    for (size_t n = one_in(&maker->dice, 6) ? roll(&maker->dice, MAX_REPEATS) : 1; n > 0; n--) {
        struct block *copy = block_copy(&maker->arena, outer);
        ((struct socket *)copy->sockets.items[index])->block = opening->socket->block;
        opening->socket->block = copy;
    }
}

static void change_field(struct maker *maker, struct project *project)
{
    struct block *block = pick(&maker->dice, &project->blocks);
    struct field *field = pick(&maker->dice, &block->fields);
    if (!field)
        return;
    field->id = NULL;
    field->text = one_in(&maker->dice, 8) ? scramble(&maker->arena, field->text)
                                          : make_text(maker, part_of(maker, block, field->name));
}

static void change_detail(struct maker *maker, struct project *project)
{
    struct dice *dice = &maker->dice;
    struct arena *arena = &maker->arena;
    struct block *block = pick(dice, &project->blocks);
    const struct block *other = pick(dice, &project->blocks);
    struct field *field = pick(dice, &block->fields);
    struct field *attribute = pick(dice, &block->mutation);
    if (attribute)
        attribute->text = pick_word(dice, arena, "0|1|2|3|4|17|-1");
    else if (field && one_in(dice, 4))
        field->id = other->origin.id;
    else if (one_in(dice, 4))
        block->comment = make_text(maker, NULL);
    else if (one_in(dice, 3))
        block->is_disabled = !block->is_disabled;
    else if (one_in(dice, 2))
        block_add_field(arena, &block->arguments, "arg", make_text(maker, NULL));
    else
        block_add_field(arena, &block->mutation, pick_word(dice, arena, "else|elseif|value"), "1");
}

static void change_stacks(struct maker *maker, struct project *project)
{
    struct list *stacks = &project->stacks;
    struct block *block = make_any(maker, FORM_DEFINITION, 2);
    if (stacks->count > 1 && one_in(&maker->dice, 2)) {
        size_t index = roll(&maker->dice, stacks->count);
        stacks->items[index] = stacks->items[--stacks->count];
    } else {
        list_add(&maker->arena, stacks, block);
    }
}

static size_t finish(struct maker *maker, const struct project *project, uint8_t *out,
                     size_t max_size)
{
    struct buffer xml = {0};
    blocks_write(&xml, &project->stacks);
    if (one_in(&maker->dice, 2))
        buffer_add_char(&xml, '\n'); // see `preview`
    return deliver(&xml, out, max_size);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    static void (*const changes[])(struct maker *, struct project *) = {
        insert, insert,       insert,       insert,       drop,          drop,          wrap,
        wrap,   change_field, change_field, change_field, change_detail, change_stacks,
    };
    struct maker maker = {.dice = {seed}, .catalogue = built_in_catalogue()};
    struct project project = {0};
    size_t new_size = 0;
    if (!one_in(&maker.dice, 30) && read_project(&maker, &project, data, size)) {
        changes[roll(&maker.dice, COUNT_OF(changes))](&maker, &project);
        new_size = finish(&maker, &project, data, max_size);
    }
    arena_finish(&maker.arena);
    return new_size > 0 ? new_size : LLVMFuzzerMutate(data, size, max_size);
}

// Takes one stack or one block from the other project.
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t max_size, unsigned seed)
{
    struct maker maker = {.dice = {seed}, .catalogue = built_in_catalogue()};
    struct project project = {0};
    struct project donor = {0};
    size_t new_size = 0;
    if (read_project(&maker, &project, data, size) &&
        read_project(&maker, &donor, other, other_size)) {
        const struct opening *opening = pick(&maker.dice, &project.openings);
        struct block *gift = pick(&maker.dice, &donor.blocks);
        if (form_of(&maker, gift) == opening->form)
            put(opening, gift);
        else
            list_add(&maker.arena, &project.stacks, pick(&maker.dice, &donor.stacks));
        new_size = finish(&maker, &project, out, max_size);
    }
    arena_finish(&maker.arena);
    return new_size;
}
