// Puts what a job saves on the disk, for file_service.c. Each returns errno, or 0.
#pragma once

#include "jobs/file_service.h"

// The file is `service->parts`. With `spares_users_file`, one that blockcl did not write, or that
// has been changed since, stays and gives EEXIST.
int saving_write(struct file_service *service, const char *path, unsigned replacement_flags,
                 bool spares_users_file);
// Whether a save could begin. It changes nothing.
int saving_try(const char *path);
void saving_finish(struct file_service *service);
