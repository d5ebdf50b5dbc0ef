// What the starter host tells the user: what is unsure, why it stops, and all that it has guessed.
#include "tools/import/starter.h"

#include "base/unicode.h"
#include "tools/import/formulas.h"

#include <stdlib.h>

const char *launch_doubt(struct translator *t, const struct sized_launch *launch)
{
    static const char *const messages[] = {
        [DOUBT_GROUP] =
            "“%s” seems to need groups of a certain size, and does not tell which. This "
            "size is a guess: compare it with the kernel's own host.",
        [DOUBT_RANK] =
            "“%s” uses more dimensions than this launch has, so its other ids are all 0.",
        [DOUBT_NOT_FOLLOWED] =
            "Part of “%s” could not be followed, so the number of its work-items "
            "is a guess. Put in the right global size.",
        [DOUBT_REBOUND] = "A size of “%s” has the name of an earlier kernel's, but measures a "
                          "shorter array. This launch passes that array's length.",
    };
    return launch->doubt ? translate_printf(t->diagnostics, messages[launch->doubt],
                                            launch->kernel->symbol->name)
                         : NULL;
}

const char *buffer_doubt(struct translator *t, const struct sized_buffer *buffer)
{
    static const char *const messages[] = {
        [DOUBT_INDEX] =
            "The kernel's indices do not tell the size of “%s”, so this is a guess. Give "
            "it a file, or put in the right size.",
        [DOUBT_OUTSIDE] =
            "An index may pass an end of “%s”, so its size is a guess. Check the run, "
            "or put in the right size.",
        [DOUBT_MIXED] = "The uses of “%s” ask for different sizes, so this one is a guess. Put in "
                        "the right size if it is another.",
        [DOUBT_AXIS_ORDER] =
            "The kernel does not tell which size of “%s” counts its rows, so their "
            "order is a guess. Swap them if it is wrong.",
    };
    return buffer->doubt ? translate_printf(t->diagnostics, messages[buffer->doubt], buffer->name)
                         : NULL;
}

const char *scalar_doubt(struct translator *t, struct sizing *sizing,
                         const struct size_name *scalar)
{
    if (!scalar->doubt)
        return NULL;
    return translate_printf(
        t->diagnostics,
        scalar->doubt == DOUBT_UNTOLD
            ? "Sizes depend on “%s”, and no input tells it. It is “%s” unless "
              "you set it."
            : "The kernel does not say what “%s” is, so it is taken to be “%s”. "
              "Set it if it is not.",
        scalar->name, formula_text(t, sizing, scalar->value));
}

static bool lacks_a_scalar(const struct sizing *sizing)
{
    list_foreach (const struct size_name *name, &sizing->names) {
        if (name->is_made_up && name->kind == SIZE_SCALAR)
            return true;
    }
    return false;
}

const char *parameter_doubt(struct translator *t, const struct sizing *sizing,
                            const struct syntax *parameter)
{
    const char *name = parameter->block_name;
    if (picks_work_items(parameter))
        return translate_printf(t->diagnostics,
                                parameter->c.is_pointer
                                    ? "The values in “%s” decide which work-items work, and are 0 "
                                      "unless you give it a file."
                                    : "“%s” decides which work-items work, and no input tells it. "
                                      "It is 1 unless you set it.",
                                name);
    // A size that the kernel only divides by, as in x / width, shows in no index.
    if (parameter->c.type->kind == TYPE_INTEGER && !parameter->c.is_pointer &&
        is_in_divisor(parameter) && lacks_a_scalar(sizing))
        return translate_printf(t->diagnostics,
                                "“%s” is 1 unless you set it. If it is a size, name it in the "
                                "global size, and it will follow the inputs.",
                                name);
    return NULL;
}

const char *condition_message(struct translator *t, struct sizing *sizing,
                              const struct size_condition *condition)
{
    const char *value = formula_text(t, sizing, condition->value);
    if (condition->remainder != 0)
        return translate_printf(t->diagnostics, "The kernel needs “%s” to be odd.", value);
    return translate_printf(t->diagnostics,
                            condition->divides
                                ? "The kernel needs “%s” to be a multiple of “%s”, since it does "
                                  "not test every index."
                                : "The kernel needs “%s” to be at most “%s”.",
                            value, formula_text(t, sizing, condition->limit));
}

void starter_note(struct translator *t, struct starter *starter, struct draft *block,
                  enum doubt doubt, const char *message)
{
    if (!message)
        return;
    block->comment = message;
    block->id = arena_printf(t->arena, "guess%zu", starter->notes.count + 1);
    struct diagnostic *note = arena_alloc(t->arena, sizeof *note);
    *note = (struct diagnostic){SEVERITY_WARNING,
                                doubt == DOUBT_GROUP || doubt == DOUBT_RANK ? "launch-size"
                                                                            : "guessed-size",
                                message, .origin = {.id = block->id, .type = block->type}};
    list_add(t->arena, &starter->notes, note);
}

void starter_report_notes(struct diagnostics *diagnostics, const struct starter *starter)
{
    list_foreach (const struct diagnostic *note, &starter->notes)
        report_warning(diagnostics, &note->origin, note->code, "%s", note->message);
}

const char *starter_guesses(struct translator *t, struct sizing *sizing)
{
    json_t *launches = json_array();
    json_t *buffers = json_array();
    list_foreach (const struct sized_launch *launch, &sizing->launches)
        json_array_append_new(
            launches,
            json_pack("{so so so so}", "kernel", json_from_text(launch->kernel->symbol->name),
                      "global", json_from_text(formulas_text(t, sizing, &launch->items)), "local",
                      json_from_text(formulas_text(t, sizing, &launch->group)), "doubt",
                      json_from_text(launch_doubt(t, launch))));
    list_foreach (const struct sized_buffer *buffer, &sizing->buffers)
        json_array_append_new(buffers,
                              json_pack("{so so so}", "name", json_from_text(buffer->name), "size",
                                        json_from_text(formulas_text(t, sizing, &buffer->shape)),
                                        "doubt", json_from_text(buffer_doubt(t, buffer))));
    json_t *guesses = json_pack("{so so}", "launches", launches, "buffers", buffers);
    char *text = require_memory(json_dumps(guesses, 0));
    const char *copy = arena_text(t->arena, text);
    free(text);
    json_decref(guesses);
    return copy;
}
