#pragma once

// How an operation ended. The values are the command's exit statuses.
enum status {
    STATUS_OK = 0,
    STATUS_PROJECT_FAULT = 1,
    STATUS_USAGE = 2,
    STATUS_MACHINE_LACKS = 3,
};
