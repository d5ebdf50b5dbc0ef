// Types, memory and built-in functions.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define WIDTH 4
#define LOOSE 2 + 3
#define SQUARE(x) ((x) * (x))

typedef float real;
typedef real __attribute__((ext_vector_type(4))) quad;
typedef enum { RED, GREEN = 5, BLUE } Colour;
struct Point { real x, y; };
typedef struct Body {
    float4 position;
    struct Point trail[2];
    float masses[2][WIDTH];
} Body;

struct Twin { struct { int left, right; } sides; };
typedef struct { real only; } Twin;

constant int shift = 3;
constant int PRIMES[] = {2, 3, 5, 0x7};
constant float2 CORNERS[2] = {(float2)(1, 2), (float2)(0.5f)};
constant char WORD[] = "abc";
constant float SCALE = 1.0f / 3;
const sampler_t NEAREST = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

static inline struct Point mirrored(struct Point p) { return (struct Point){p.y, p.x}; }
real total(global const real *from, global const real *to)
{
    real sum = 0;
    while (from != to)
        sum += *from++;
    return sum;
}
real trace(real square[2][2]) { return square[0][0] + square[1][1]; }
real corner(real (*rows)[2]) { rows += 1; return **rows + (rows - 1)[0][1]; }

kernel void data(global const real *restrict in, global real *grid, global Body *bodies,
                 constant int *small, float2 shift)
{
    int id = get_global_id(0);
    global real *out = grid + id * 64, *unset;
    real list[WIDTH * 2] = {1, 2.5f}, square[2][2] = {{in[id], 2}, {[1] = in[id + 1]}};
    Colour colour = id % 2 ? GREEN : BLUE;
    struct Point p = {in[id]}, q = mirrored(p);
    Body own = {(float4)(1), {{1, 2}, {3, in[id]}}};
    global Body *body = &bodies[id];

    out[0] = total(in + id, &in[id + 3]) * SCALE + 2 * LOOSE + SQUARE(id - 1);
    out[1] = list[id & 7] + trace(square) + corner(square) + *square[1] + colour + sizeof(Body) + sizeof list;
    out[2] = q.x - q.y + own.trail[1].y + own.masses[1][3] + WORD[id & 3] + PRIMES[id & 3];
    body->trail[id & 1].x += CORNERS[id & 1].y * shift.x;
    (*body).masses[1][id & 3] = bodies[id].position.z--;
    body->position.xy = body->position.wz * 0.1f;
    unset = out + 3;
    unset[0] = small[id] / 7 + small[id] % 7 + in[id] * 0.1 + M_PI_F + (unset - out);
    unset[1] = in[id] > 0 ? FLT_MAX : -INFINITY;

    struct Twin twin = {{id, 2}};
    Twin other = {0.5f};
    out[5] = twin.sides.left * other.only;
    out[6] = -0;
#ifdef cl_amd_media_ops
    out[7] = amd_bitalign(1, 2, 3);
#endif

    quad v = vload4(id, in);
    int4 mask = v > 0.5f;
    float8 wide = (float8)(v.wzyx, v.lo, 1, id);
    uint4 bits = as_uint4(v) >> 35 ^ abs(mask * 3);
    wide.even += select(v, -v, mask) + (mask ? v : 2.0f);
    vstore8(clamp(wide, -2.0f, 2.0f), 1, out);
    ((global float4 *)out)[4] = convert_float4(bits % 100) + convert_float4(convert_char4_sat_rte(v * 90));
    real whole;
    quad wholes;
    prefetch((global const quad *)in + id, 1);
    out[23] = modf(v, &wholes).y;
    out[20] = fract(in[id], &whole) + dot(v, v) + mix(v, v.wzyx, 0.25f).s1 + any(mask) + isnan(v.x);
    out[21] = whole + mad24(id, 3, 1) + rotate((uchar)id, (uchar)7) + pown(in[id], 2) + all(!mask);
    out[22] = ((global const uchar *)in)[id] + as_int(in[id]) % 9 + vload_half(2 * id + 1, (global const half *)in);
}

kernel __attribute__((reqd_work_group_size(2 * WIDTH, 1, 1)))
void together(global const int *in, global int *out, volatile global uint *counts, local int *room)
{
    local int staged[2][8], sum;
    size_t here = get_local_id(0), start = get_group_id(0) * get_local_size(0);
    event_t copies = async_work_group_copy(staged[0], in + start, 8, 0);
    async_work_group_strided_copy(staged[1], in, 8, 2, copies);
    if (here == 0)
        sum = 0;
    wait_group_events(1, &copies);
    room[here] = staged[0][7 - here] + staged[1][here];
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&sum, room[(here - 1) % 8]);
    atomic_inc(counts + (here & 1));
    atom_max(&counts[2], (uint)room[here]);
    atomic_cmpxchg(out + 100 + start + here, 0, 1);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out[get_global_id(0)] = sum;
}

float4 pixel(read_only image2d_t picture, int2 at) { return read_imagef(picture, NEAREST, at); }

kernel void pictures(read_only image2d_t picture, write_only image2d_t bytes)
{
    int2 at = {get_global_id(0), 1};
    float4 colour = pixel(picture, at - (int2)(2, 0)) + read_imagef(picture, at);
    write_imageui(bytes, at, convert_uint4(fabs(colour) * get_image_width(picture)));
}
