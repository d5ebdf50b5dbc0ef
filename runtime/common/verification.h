// How a candidate of a comparison or a tuning and blockcl agree on what to verify.
#pragma once

// A reference file reaches a job as an input whose name starts with this.
#define REFERENCE_MARK "<reference>"

// The first byte of an "output" event, before the name.
enum output_origin { OUTPUT_OF_KERNEL = 'k', OUTPUT_FROM_FILE = 'f', OUTPUT_OF_HOST = 'h' };

// The first byte of the answer. The second is followed by what an earlier "keep" event held, and
// the third by the reference's name.
enum { VERIFY_KEEP = 'k', VERIFY_WITH_KEPT = 'c', VERIFY_WITH_FILE = 'f' };
