// Oclgrind's test for unset values aborts on each function that gives a second result through a
// pointer. These do without them.
#define BCL_OVERLOAD static __attribute__((overloadable))
#define BCL_LANE(T) \
    BCL_OVERLOAD T bcl_lane_fract(T x, T y, T *whole) { \
        *whole = floor(x); \
        return isinf(x) || x == 0 ? copysign((T)0, x) : isnan(x) ? x : fmin(x - *whole, nextafter((T)1, (T)0)); \
    } \
    BCL_OVERLOAD T bcl_lane_modf(T x, T y, T *whole) { \
        *whole = trunc(x); \
        return copysign(isinf(x) ? (T)0 : x - *whole, x); \
    } \
    BCL_OVERLOAD T bcl_lane_sincos(T x, T y, T *cosine) { *cosine = cos(x); return sin(x); } \
    BCL_OVERLOAD T bcl_lane_frexp(T x, T y, int *power) { \
        *power = x == 0 || !isfinite(x) ? 0 : ilogb(x) + 1; \
        return ldexp(x, -*power); \
    } \
    BCL_OVERLOAD T bcl_lane_lgamma_r(T x, T y, int *sign) { \
        *sign = x < 0 && fmod(floor(x), (T)2) != 0 ? -1 : 1; \
        return lgamma(x); \
    } \
    BCL_OVERLOAD T bcl_lane_remquo(T x, T y, int *quotient) { \
        T rest = remainder(x, y); \
        *quotient = isnan(rest) ? 0 : (int)rint((fmod(x, 128 * y) - rest) / y) % 128; \
        return rest; \
    }
#define BCL_LANES(name, T, S, n, count, space, second, y_parameter) \
    BCL_OVERLOAD T##n bcl_##name(T##n x y_parameter, space S##n *out) { \
        T##n result = 0, other = second; \
        S##n extra = 0; \
        for (int i = 0; i < count; i++) \
            ((T *)&result)[i] = bcl_lane_##name(((T *)&x)[i], ((T *)&other)[i], (S *)&extra + i); \
        *out = extra; \
        return result; \
    }
#define BCL_COMMA ,
#define BCL_SPACE(T, n, count, space) \
    BCL_LANES(fract, T, T, n, count, space, x, ) \
    BCL_LANES(modf, T, T, n, count, space, x, ) \
    BCL_LANES(sincos, T, T, n, count, space, x, ) \
    BCL_LANES(frexp, T, int, n, count, space, x, ) \
    BCL_LANES(lgamma_r, T, int, n, count, space, x, ) \
    BCL_LANES(remquo, T, int, n, count, space, y, BCL_COMMA T##n y)
#define BCL_WIDTH(T, n, count) \
    BCL_SPACE(T, n, count, __private) BCL_SPACE(T, n, count, __local) BCL_SPACE(T, n, count, __global)
#define BCL_REAL(T) \
    BCL_LANE(T) BCL_WIDTH(T, , 1) BCL_WIDTH(T, 2, 2) BCL_WIDTH(T, 3, 3) BCL_WIDTH(T, 4, 4) \
    BCL_WIDTH(T, 8, 8) BCL_WIDTH(T, 16, 16)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
BCL_REAL(float)
BCL_REAL(double)
#define fract bcl_fract
#define modf bcl_modf
#define sincos bcl_sincos
#define frexp bcl_frexp
#define lgamma_r bcl_lgamma_r
#define remquo bcl_remquo
