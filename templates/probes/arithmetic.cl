
// Each family defines NAME_can, which tests an operation, and NAME, which also does it. One that
// fails gives its first operand, as the compiler's proofs expect.
#define BCL_TEST(is_wrong, variety, a, b) \
    if (!BCL_SELDOM(is_wrong)) \
        return true; \
    bcl_fault(item, site, variety, 0, a, b, 0); \
    return false;
#define BCL_OPERATION(T, name, op, test) \
    BCL_INLINE bool name##_can(bcl_state *item, int site, T a, T b) { test } \
    BCL_INLINE T name(bcl_state *item, int site, T a, T b) \
    { \
        return name##_can(item, site, a, b) ? a op b : a; \
    }
#define BCL_LOWEST(T) ((T)(1UL << (8 * sizeof(T) - 1)))
#define BCL_CANNOT_DIVIDE(T) (b == 0 || ((T)-1 < 0 && b == (T)-1 && a == BCL_LOWEST(T)))

#define BCL_add(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, +, T r = (u##T)a + b; BCL_TEST(((a ^ r) & (b ^ r)) < 0, 0, a, b))
#define BCL_subtract(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, -, T r = (u##T)a - b; BCL_TEST(((a ^ b) & (a ^ r)) < 0, 0, a, b))
#define BCL_multiply(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, *, T r = (u##T)a * b; \
                  BCL_TEST(sizeof(T) == 4 ? (long)a * b != r : mul_hi(a, b) != r >> 63, 0, a, b))
#define BCL_divide(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, /, BCL_TEST(BCL_CANNOT_DIVIDE(T), b == 0, a, b))
#define BCL_remainder(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, %, BCL_TEST(BCL_CANNOT_DIVIDE(T), b == 0, a, b))
#define BCL_negate(T, name, Lane, lanes) \
    BCL_INLINE bool name##_can(bcl_state *item, int site, T a) { BCL_TEST(a == BCL_LOWEST(T), 0, a, 0) } \
    BCL_INLINE T name(bcl_state *item, int site, T a) { return name##_can(item, site, a) ? -a : a; }

// These test one operand, lane by lane, and give a harmless one in place of a bad one.
#define BCL_EACH_LANE(T, Lane, lanes, is_wrong, variety, fact) \
    union { T whole; Lane each[lanes]; } operand = {x}; \
    bool is_bad = false; \
    Lane bad = 0; \
    for (int i = lanes - 1; i >= 0; i--) { \
        Lane lane = operand.each[i]; \
        if (is_wrong) \
            is_bad = true, bad = lane; \
    } \
    BCL_TEST(is_bad, variety, fact, 0)
#define BCL_FILTER(T, name, harmless, test) \
    BCL_INLINE bool name##_can(bcl_state *item, int site, T x) { test } \
    BCL_INLINE T name(bcl_state *item, int site, T x) { return name##_can(item, site, x) ? x : (T)harmless; }

#define BCL_divisor(T, name, Lane, lanes) \
    BCL_FILTER(T, name, 1, BCL_EACH_LANE(T, Lane, lanes, lane == 0, 1, 0))
#define BCL_factor(T, name, Lane, lanes) \
    BCL_FILTER(T, name, 0, \
               BCL_EACH_LANE(T, Lane, lanes, ((uint)lane + ((Lane)-1 < 0 ? 1 << 23 : 0)) >> 24, 0, bad))

// The rounding is one of the compiler's `enum rounding`. The limits are powers of two, which a
// real holds exactly; the number below the lower one may round to that.
#define BCL_BITS_float(x) as_uint(x)
#define BCL_BITS_double(x) as_long(x)
#define BCL_ROUNDED(x) (rounding == 1 ? rint(x) : rounding == 3 ? ceil(x) : rounding == 4 ? floor(x) : x)
#define BCL_fit(T, name, Lane, lanes) \
    BCL_INLINE bool name##_can(bcl_state *item, int site, T x, int bits, bool is_signed, int rounding) \
    { \
        Lane half_range = (Lane)(1UL << (bits - 1)); \
        Lane low = is_signed ? -half_range : 0, high = is_signed ? half_range : 2 * half_range; \
        BCL_EACH_LANE(T, Lane, lanes, \
                      !((BCL_ROUNDED(lane) > low - 1 || lane == low) && BCL_ROUNDED(lane) < high), \
                      0, BCL_BITS_##Lane(bad)) \
    } \
    BCL_INLINE T name(bcl_state *item, int site, T x, int bits, bool is_signed, int rounding) \
    { \
        return name##_can(item, site, x, bits, is_signed, rounding) ? x : (T)0; \
    }
