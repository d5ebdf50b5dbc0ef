// What the blocks cannot say.
#define OFFSET 1 + 1
#define LIMIT 3
typedef union { float real; uint bits; } Word;
typedef struct __attribute__((packed)) { uchar tag; int value; } Packed;
typedef global const int *Source;
struct Pair { int first, second; };
constant struct Pair PAIRS[] = {{1, 2}, {3, 4}};

struct Row { int cells[2]; };
int last_of(struct Row row) { return row.cells[1]; }

int doubled(int value) { return 2 * value; }
global int *row_of(global int *grid, int row) { return grid + row * 8; }

kernel void no_block(global const int *in, global int *out, global Packed *packed)
{
    enum { SIZE = 2 };
    int id = get_global_id(0), tries = 0, i;
    Word word; // Both at once.
    word.real = doubled(in[id]) * OFFSET;
    global int *row = row_of(out, id);
    row[0] = word.bits >> LIMIT;
    word.bits++;
again:
    tries++;
    if (tries < LIMIT)
        goto again;
    Source sources[SIZE] = {in, in + 1};
    out[id * 8 + 1] = sources[id & 1][id] + PAIRS[id & 1].second + tries;
    out[id * 8 + 3] = last_of((struct Row){{1, id}});
    packed[id].value += as_int((float)packed[id].tag) & 0xFF;
    for (i = 0; i < 4; i++, tries++) {
        switch (i) {
        case 0:
            if (id & 1) {
            case 1:
                continue;
            }
        }
        tries += 10;
    }
    out[id * 8 + 2] = tries + get_local_size(id & 1) + ({ int t = id; t * t; });
}
