
// Each family defines NAME_can, which tests an operation, and NAME, which also does it. One that
// fails gives its first operand, as the compiler's proofs expect.
#define BCL_ANY_1(is_so) (is_so)
#define BCL_ANY_2 any
#define BCL_ANY_3 any
#define BCL_ANY_4 any
#define BCL_ANY_8 any
#define BCL_ANY_16 any

// `is_wrong` asks about `a` and `b`. To find the lane at fault, they are filled with each in turn.
// The last fact says whether this is the work-item's first fault.
#define BCL_TEST(T, Lane, lanes, x, y, is_wrong, variety, fact) \
    T a = x, b = y; \
    if (!BCL_SELDOM(BCL_IS_NEEDED(site) && BCL_ANY_##lanes(is_wrong))) \
        return true; \
    union { T whole; Lane each[lanes]; } left = {a}, right = {b}; \
    int at = 0; \
    for (; lanes > 1 && at < lanes - 1; at++) { \
        a = (T)left.each[at], b = (T)right.each[at]; \
        if (BCL_ANY_##lanes(is_wrong)) \
            break; \
    } \
    bcl_fault(item, site, variety, 0, fact(left.each[at]), right.each[at], \
              item->fault_count == 0); \
    return false;
#define BCL_OPERATION(T, name, Lane, lanes, op, is_wrong, variety) \
    BCL_INLINE bool name##_can(bcl_state *item, int site, T x, T y) \
    { \
        BCL_TEST(T, Lane, lanes, x, y, is_wrong, variety, (long)) \
    } \
    BCL_INLINE T name(bcl_state *item, int site, T x, T y) \
    { \
        return name##_can(item, site, x, y) ? x op y : x; \
    }
#define BCL_WRAPPED(T, op) as_##T(as_u##T(a) op as_u##T(b))
#define BCL_IS_LOWEST(T, Lane) (a == (T)(Lane)(1UL << (8 * sizeof(Lane) - 1)))
#define BCL_CANNOT_DIVIDE(T, Lane) \
    (b == (T)0 || (b < (T)1 && b == (T)-1 && BCL_IS_LOWEST(T, Lane)))

#define BCL_add(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, Lane, lanes, +, \
                  ((a ^ BCL_WRAPPED(T, +)) & (b ^ BCL_WRAPPED(T, +))) < (T)0, 0)
#define BCL_subtract(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, Lane, lanes, -, ((a ^ b) & (a ^ BCL_WRAPPED(T, -))) < (T)0, 0)
#define BCL_multiply(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, Lane, lanes, *, \
                  mul_hi(a, b) != BCL_WRAPPED(T, *) >> (T)(8 * sizeof(Lane) - 1), 0)
#define BCL_widen_product(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, Lane, lanes, *, (long)a * b != BCL_WRAPPED(T, *), 0)
#define BCL_divide(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, Lane, lanes, /, BCL_CANNOT_DIVIDE(T, Lane), right.each[at] == 0)
#define BCL_remainder(T, name, Lane, lanes) \
    BCL_OPERATION(T, name, Lane, lanes, %, BCL_CANNOT_DIVIDE(T, Lane), right.each[at] == 0)

// These test one operand.
#define BCL_UNARY(T, name, Lane, lanes, is_wrong, if_right, if_wrong) \
    BCL_INLINE bool name##_can(bcl_state *item, int site, T x) \
    { \
        BCL_TEST(T, Lane, lanes, x, x, is_wrong, 0, (long)) \
    } \
    BCL_INLINE T name(bcl_state *item, int site, T x) \
    { \
        return name##_can(item, site, x) ? if_right : if_wrong; \
    }
#define BCL_negate(T, name, Lane, lanes) BCL_UNARY(T, name, Lane, lanes, BCL_IS_LOWEST(T, Lane), -x, x)
#define BCL_negatable(T, name, Lane, lanes) BCL_UNARY(T, name, Lane, lanes, BCL_IS_LOWEST(T, Lane), x, x)
#define BCL_factor(T, name, Lane, lanes) \
    BCL_UNARY(T, name, Lane, lanes, \
              (Lane)-1 < 0 ? a < (T)-0x800000 || a > (T)0x7fffff : a > (T)0xffffff, x, (T)0)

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
        BCL_TEST(T, Lane, lanes, x, (T)0, \
                 !((BCL_ROUNDED(a) > low - 1 || a == low) && BCL_ROUNDED(a) < high), 0, \
                 BCL_BITS_##Lane) \
    } \
    BCL_INLINE T name(bcl_state *item, int site, T x, int bits, bool is_signed, int rounding) \
    { \
        return name##_can(item, site, x, bits, is_signed, rounding) ? x : (T)0; \
    }
