// The files that make an export a library: its header, its Python module and its kernels as text.
#include "tools/export/parts.h"

#include "base/embedded.h"
#include "base/written.h"
#include "compiler/emit/escape.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 60 };

static bool is_taken(struct arena *arena, const char *name)
{
    const char *text = embedded_find("templates/library/taken_names.txt")->start;
    struct list lines = words_split(arena, text, "\n");
    list_foreach (const char *line, &lines) {
        if (*line != '#' &&
            strstr(arena_printf(arena, " %s ", line), arena_printf(arena, " %s ", name)))
            return true;
    }
    return false;
}

static bool accepts_name(struct diagnostics *diagnostics, const char *name)
{
    bool is_identifier = isalpha((unsigned char)*name) && strlen(name) <= LONGEST_NAME;
    for (const char *at = name; *at; at++)
        is_identifier &= isalnum((unsigned char)*at) || *at == '_';
    if (!is_identifier)
        report_error(diagnostics, NULL, "usage",
                     "A library cannot be called “%s”. Use up to %d Latin letters, digits and _, "
                     "and start with a letter.",
                     name, LONGEST_NAME);
    else if (is_taken(diagnostics->arena, name))
        report_error(diagnostics, NULL, "usage",
                     "A library cannot be called “%s”, because Python or C has that name already. "
                     "Try “my_%s”.",
                     name, name);
    else
        return true;
    return false;
}

enum status export_as_library(struct compilation *compilation, const char *name, bool is_unchecked)
{
    if (!accepts_name(&compilation->diagnostics, name))
        return STATUS_USAGE;
    compilation->library = name;
    compilation->probes.checks = !is_unchecked;
    compilation->probes.only_tests = true;
    return STATUS_OK;
}

static const char *kind_of_site(const struct site *site)
{
    static const char *const kinds[] = {
        [PROBE_INDEX] = "Index",
        [PROBE_POINTER] = "Pointer",
        [PROBE_PIXEL] = "Pixel",
        [PROBE_ARITHMETIC] = "Arithmetic",
        [PROBE_CONVERSION] = "Conversion",
        [PROBE_FACTOR] = "Factor",
        [PROBE_WAIT] = "Wait",
        [PROBE_ARRIVAL] = "Arrival",
    };
    return site_is_test(site) ? kinds[site->kind] : "Other";
}

static json_t *describe_sites(struct arena *arena, const struct probes *probes)
{
    json_t *sites = json_array();
    list_foreach (const struct site *site, &probes->sites) {
        const char *name = site->kind == PROBE_CONVERSION   ? type_lane(site->node->type)->name
                           : site->kind == PROBE_ARITHMETIC ? type_lane(site->type)->name
                                                            : site->name;
        json_array_append_new(sites, json_pack("{ss ss}", "kind", kind_of_site(site), "quoted_name",
                                               escape_string(arena, name ? name : "")));
    }
    return sites;
}

// Null for an empty text.
static const char *as_raw_string(struct arena *arena, const struct writer *code)
{
    const char *text = buffer_text(&code->text);
    const char *delimiter = raw_string_delimiter(arena, text);
    return *text ? arena_printf(arena, "R\"%s(%s)%s\"", delimiter, text, delimiter) : NULL;
}

static void add_kernels(struct compilation *compilation, json_t *values)
{
    struct arena *arena = &compilation->arena;
    const char *source = as_raw_string(arena, &compilation->kernel);
    const char *plan = compilation->check_plan;
    const char *local_bytes = compilation->requirements.local_bytes;
    json_object_update_new(values,
                           json_pack("{ss ss? ss? ss ss so}", "source", source ? source : "\"\"",
                                     "checked", as_raw_string(arena, &compilation->checked),
                                     "masked", as_raw_string(arena, &compilation->masked), "plan",
                                     escape_string(arena, plan ? plan : ""), "local_bytes",
                                     escape_string(arena, local_bytes ? local_bytes : ""), "sites",
                                     describe_sites(arena, &compilation->probes)));
}

// By it, the Python module knows a library that was built for other arrays than its own.
static void add_signature(json_t *values)
{
    enum { DIGITS = 16 };
    char *ports = require_memory(json_dumps(json_object_get(values, "ports"), 0));
    struct fingerprint fingerprint = fingerprint_of(ports, strlen(ports));
    json_object_set_new(values, "signature", json_stringn(fingerprint.text, DIGITS));
    free(ports);
}

bool library_add_files(struct compilation *compilation, struct list *files, json_t *values)
{
    struct arena *arena = &compilation->arena;
    const char *name = compilation->library;
    char *guard = arena_printf(arena, "BLOCKCL_%s_H", name);
    for (char *at = guard; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    json_object_update_new(values, json_pack("{ss ss}", "name", name, "guard", guard));
    library_describe_ports(compilation, values);
    add_signature(values);
    add_kernels(compilation, values);
    const char *const pairs[][2] = {
        {arena_printf(arena, "%s.h", name), "library/header.h.in"},
        {arena_printf(arena, "%s.py", name), "library/module.py.in"},
        {"interface.cpp", "library/interface.cpp.in"},
        {"kernels.cpp", "library/kernels.cpp.in"},
        {"exports.map", "library/exports.map.in"},
        {"README.md", "library/README.md.in"},
    };
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(pairs); i++)
        ok = export_add_rendered(compilation, files, pairs[i][0], pairs[i][1], values);
    return ok;
}
