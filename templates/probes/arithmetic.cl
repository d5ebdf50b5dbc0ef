
// Each family defines NAME_can, which tests an operation, and NAME, which also does it. One that
// fails gives its first operand, as the compiler's proofs expect. A number is a vector of one lane.
#define BCL_EACH_LANE(T, Lane, lanes, x, y, is_wrong, variety, fact) \
    union { T whole; Lane each[lanes]; } left = {x}, right = {y}; \
    bool is_bad = false; \
    Lane bad_a = 0, bad_b = 0; \
    for (int i = lanes - 1; i >= 0; i--) { \
        Lane a = left.each[i], b = right.each[i]; \
        if (is_wrong) \
            is_bad = true, bad_a = a, bad_b = b; \
    } \
    if (BCL_SELDOM(is_bad)) \
        bcl_fault(item, site, variety, 0, fact(bad_a), bad_b, 0); \
    return !is_bad;
#define BCL_OPERATION(T, name, Lane, lanes, op, is_wrong, variety) \
    BCL_INLINE bool name##_can(bcl_state *item, int site, T x, T y) \
    { \
        BCL_EACH_LANE(T, Lane, lanes, x, y, is_wrong, variety, (long)) \
    } \
    BCL_INLINE T name(bcl_state *item, int site, T x, T y) \
    { \
        return name##_can(item, site, x, y) ? x op y : x; \
    }
#define BCL_WRAPPED(Lane, op) (Lane)((u##Lane)a op b)
#define BCL_LOWEST(Lane) ((Lane)(1UL << (8 * sizeof(Lane) - 1)))
#define BCL_CANNOT_DIVIDE(Lane) (b == 0 || ((Lane)-1 < 0 && b == (Lane)-1 && a == BCL_LOWEST(Lane)))

#define BCL_add(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, Lane, lanes, +, \
                  ((a ^ BCL_WRAPPED(Lane, +)) & (b ^ BCL_WRAPPED(Lane, +))) < 0, 0)
#define BCL_subtract(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, Lane, lanes, -, ((a ^ b) & (a ^ BCL_WRAPPED(Lane, -))) < 0, 0)
#define BCL_multiply(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, Lane, lanes, *, \
                  sizeof(Lane) < 8 ? (long)a * b != BCL_WRAPPED(Lane, *) \
                                   : mul_hi(a, b) != (long)BCL_WRAPPED(Lane, *) >> 63, 0)
#define BCL_divide(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, Lane, lanes, /, BCL_CANNOT_DIVIDE(Lane), bad_b == 0)
#define BCL_remainder(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, Lane, lanes, %, BCL_CANNOT_DIVIDE(Lane), bad_b == 0)

// These test one operand.
#define BCL_UNARY(T, name, Lane, lanes, is_wrong, if_right, if_wrong) \
    BCL_INLINE bool name##_can(bcl_state *item, int site, T x) \
    { \
        BCL_EACH_LANE(T, Lane, lanes, x, x, is_wrong, 0, (long)) \
    } \
    BCL_INLINE T name(bcl_state *item, int site, T x) \
    { \
        return name##_can(item, site, x) ? if_right : if_wrong; \
    }
#define BCL_negate(T, name, Lane, lanes) BCL_UNARY(T, name, Lane, lanes, a == BCL_LOWEST(Lane), -x, x)
#define BCL_negatable(T, name, Lane, lanes) BCL_UNARY(T, name, Lane, lanes, a == BCL_LOWEST(Lane), x, x)
#define BCL_factor(T, name, Lane, lanes) \
    BCL_UNARY(T, name, Lane, lanes, ((uint)a + ((Lane)-1 < 0 ? 1 << 23 : 0)) >> 24, x, (T)0)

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
        BCL_EACH_LANE(T, Lane, lanes, x, (T)0, \
                      !((BCL_ROUNDED(a) > low - 1 || a == low) && BCL_ROUNDED(a) < high), 0, \
                      BCL_BITS_##Lane) \
    } \
    BCL_INLINE T name(bcl_state *item, int site, T x, int bits, bool is_signed, int rounding) \
    { \
        return name##_can(item, site, x, bits, is_signed, rounding) ? x : (T)0; \
    }
