// The commands that list things: blocks and devices.
#include "cli/cli.h"

#include "jobs/devices.h"

#include <math.h>

static void print_category(const json_t *category)
{
    printf("%s\n", json_text_at(category, "name"));
    size_t index = 0;
    const json_t *block = NULL;
    json_array_foreach (json_object_get(category, "blocks"), index, block)
        printf("  %-26s %s\n", json_text_at(block, "type"), json_text_at(block, "tooltip"));
}

static enum status list_blocks(struct invocation *invocation)
{
    invocation->reply = json_incref(catalogue_json(invocation->compilation.catalogue));
    const json_t *categories = json_object_get(invocation->reply, "categories");
    for (size_t i = 0; !flag_is_given(invocation, "--json") && i < json_array_size(categories);
         i++) {
        fputs(i > 0 ? "\n" : "", stdout);
        print_category(json_array_get(categories, i));
    }
    return STATUS_OK;
}

static void print_device(const json_t *device)
{
    printf("%.0f  %s  %s\n", json_number_at(device, "index"), json_text_at(device, "type"),
           json_text_at(device, "name"));
    printf("   %s; %s\n", json_text_at(device, "platform"), json_text_at(device, "version"));
    printf("   %.0f compute units, %.0f MB, groups of up to %.0f, %s double\n",
           json_number_at(device, "compute_units"),
           floor(json_number_at(device, "global_memory") / (1 << 20)),
           json_number_at(device, "max_group_size"),
           json_is_true(json_object_get(device, "double")) ? "with" : "without");
}

static enum status list_devices(struct invocation *invocation)
{
    invocation->reply = devices_reply(&invocation->compilation.diagnostics, devices_list());
    const json_t *devices = json_object_get(invocation->reply, "devices");
    for (size_t i = 0; !flag_is_given(invocation, "--json") && i < json_array_size(devices); i++)
        print_device(json_array_get(devices, i));
    return json_array_size(devices) > 0 ? STATUS_OK : STATUS_MACHINE_LACKS;
}

const struct command blocks_command = {
    .name = "blocks",
    .usage = "[--json]",
    .summary = "Lists the blocks.",
    .flag_help = "  --json             print the whole catalogue, with fields and sockets\n",
    .run = list_blocks,
};

const struct command devices_command = {
    .name = "devices",
    .usage = "[--json]",
    .summary = "Lists the OpenCL devices, with the index that --device takes.",
    .flag_help = "  --json             print {\"ok\", \"diagnostics\", \"devices\"}\n",
    .run = list_devices,
};
