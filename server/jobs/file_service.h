// Reads and saves files for a job, which sees none of the user's. It may have the paths that flags
// name, uploads, and the data files in the project's folder. runtime/launcher/system.cpp asks.
#pragma once

#include "base/map.h"
#include "jobs/events.h"
#include "jobs/job.h"

// A file that came with a request, or that a program saved where there is no folder.
struct upload {
    const char *name; // of the input array
    const char *file_name;
    const char *bytes;
    size_t length;
    const char *path; // in place of the bytes, for one that the server has on its disk
};

// The file that a job is reading. It is on the disk, or else in memory.
struct open_file {
    bool is_on_disk;
    int descriptor;
    const char *bytes;
    size_t length;
};

// Set the first group of members, and zero the rest.
struct file_service {
    struct job *job;
    const char *folder;          // the project's; null to keep what is saved in `kept`
    const char *shown_folder;    // what messages put before a name in it
    struct list inputs, outputs; // the values of --in and --out, each NAME=PATH
    struct list columns;         // those of --columns
    // Names in the folder that a save may replace, whoever wrote them; or all of them.
    struct list replaceable;
    bool replaces_any;
    struct limits limits;

    struct map uploads; // by the path that the program is given
    struct list kept;   // of struct kept_file
    struct map sizes;   // of each path that was saved
    size_t saved_bytes;
    struct buffer parts; // of the file that is being saved
    struct open_file reading;
    struct list versions; // for file_saving.c
    struct map versions_by_path;
    const char *spared; // the name of a file of the user's that a save was not let replace
    bool missed_folder; // it wanted to read from the folder, and there is none
};

struct kept_file {
    const char *name;
    struct buffer contents;
};

// Adds the flags that tell the program of its files to the job's arguments.
void file_service_add_flags(struct file_service *service, const struct list *uploads);

// Ignores events that are not about files.
void file_service_handle(struct file_service *service, const struct event *event);
void file_service_finish(struct file_service *service);
