// The OpenCL C that replaces built-in functions which a driver gets wrong.
namespace mends
{

struct Replacement {
    const char *platform;
    const char *function;
    const char *definition; // of the function with "bcl_" before its name
};

const char *const shared_macros = R"(
#define BCL_OVERLOAD __attribute__((overloadable))
#define BCL_VECTORS(define, T) define(T, 2) define(T, 3) define(T, 4) define(T, 8) define(T, 16)
#define BCL_WIDTHS(define, T) define(T, ) BCL_VECTORS(define, T)
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define BCL_REALS(each, define) each(define, float) each(define, double)
#else
#define BCL_REALS(each, define) each(define, float)
#endif
)";

const char *const exact_mad_sat = R"(
#define BCL_MAD_SAT(T) BCL_OVERLOAD T bcl_mad_sat(T bcl_a, T bcl_b, T bcl_c)
#define BCL_NARROW_MAD_SAT(T, n) BCL_MAD_SAT(T##n) { return mad_sat(bcl_a, bcl_b, bcl_c); } \
    BCL_MAD_SAT(u##T##n) { return mad_sat(bcl_a, bcl_b, bcl_c); }
#define BCL_WIDE_MAD_SAT(T, n) BCL_MAD_SAT(T##n) { \
    const T bcl_sign = sizeof(T) * 8 - 1, bcl_most = ~(u##T)0 >> 1; \
    u##T##n bcl_sum = as_u##T##n(bcl_a) * as_u##T##n(bcl_b) + as_u##T##n(bcl_c); \
    T##n bcl_high = mul_hi(bcl_a, bcl_b) + (bcl_c >> bcl_sign) + \
        (bcl_sum < as_u##T##n(bcl_c) ? (T##n)1 : (T##n)0); \
    return bcl_high == as_##T##n(bcl_sum) >> bcl_sign ? as_##T##n(bcl_sum) : \
        (bcl_high >> bcl_sign) ^ bcl_most; } \
    BCL_MAD_SAT(u##T##n) { \
    u##T##n bcl_sum = bcl_a * bcl_b + bcl_c, bcl_none = 0; \
    return mul_hi(bcl_a, bcl_b) != bcl_none || bcl_sum < bcl_c ? ~bcl_none : bcl_sum; }
BCL_WIDTHS(BCL_NARROW_MAD_SAT, char) BCL_WIDTHS(BCL_NARROW_MAD_SAT, short)
BCL_WIDTHS(BCL_WIDE_MAD_SAT, int) BCL_WIDTHS(BCL_WIDE_MAD_SAT, long)
)";

const Replacement replacements[] = {
    // It stores a wrong sign.
    {"NVIDIA CUDA", "lgamma_r", R"(
#define BCL_LGAMMA_IN(space, T, I) BCL_OVERLOAD T bcl_lgamma_r(T bcl_x, space I *bcl_sign) { \
    *bcl_sign = convert_##I(bcl_x < (T)0 && fmod(floor(bcl_x), (T)2) != (T)0 ? (T)-1 : (T)1); \
    return lgamma(bcl_x); }
#define BCL_LGAMMA(T, n) BCL_LGAMMA_IN(__private, T##n, int##n) \
    BCL_LGAMMA_IN(__local, T##n, int##n) BCL_LGAMMA_IN(__global, T##n, int##n)
BCL_REALS(BCL_WIDTHS, BCL_LGAMMA)
)"},
    // Each gets some results of a long wrong, and Intel's those of an int and a uint too.
    {"NVIDIA CUDA", "mad_sat", exact_mad_sat},
    {"Intel(R) OpenCL", "mad_sat", exact_mad_sat},
    {"rusticl", "mad_sat", exact_mad_sat},
    // For a double, it has only the precision of a float.
    {"NVIDIA CUDA", "smoothstep", R"(
#define BCL_SMOOTHSTEP_OF(Edge, T) \
    BCL_OVERLOAD T bcl_smoothstep(Edge bcl_low, Edge bcl_high, T bcl_x) { \
    T bcl_t = clamp((bcl_x - bcl_low) / (bcl_high - bcl_low), (T)0, (T)1); \
    return bcl_t * bcl_t * ((T)3 - (T)2 * bcl_t); }
#define BCL_SMOOTHSTEP(T, n) BCL_SMOOTHSTEP_OF(T##n, T##n)
#define BCL_SMOOTHSTEP_ALIKE(T, n) BCL_SMOOTHSTEP_OF(T, T##n)
BCL_REALS(BCL_WIDTHS, BCL_SMOOTHSTEP) BCL_REALS(BCL_VECTORS, BCL_SMOOTHSTEP_ALIKE)
)"},
};

// Rusticl has no conversion between whole numbers that names a rounding. Its saturating ones get a
// constant wrong that is NaN, or negative for an unsigned type. So these take those steps first.
const char *const steps_of_conversions = R"(
#define BCL_REAL_STEPS(T, n) \
    BCL_OVERLOAD T##n bcl_rounded(T##n bcl_x, char bcl_to) { \
        return bcl_to == 'e' ? rint(bcl_x) : bcl_to == 'p' ? ceil(bcl_x) : \
            bcl_to == 'n' ? floor(bcl_x) : bcl_x; } \
    BCL_OVERLOAD T##n bcl_from(T##n bcl_x, float bcl_least) { \
        return bcl_x >= (T##n)bcl_least ? bcl_x : (T##n)0; }
#define BCL_WHOLE_STEPS(T, n) \
    BCL_OVERLOAD T##n bcl_rounded(T##n bcl_x, char bcl_to) { return bcl_x; } \
    BCL_OVERLOAD T##n bcl_from(T##n bcl_x, float bcl_least) { return bcl_x; }
#define BCL_BOTH_SIGNS(T) BCL_WIDTHS(BCL_WHOLE_STEPS, T) BCL_WIDTHS(BCL_WHOLE_STEPS, u##T)
BCL_REALS(BCL_WIDTHS, BCL_REAL_STEPS)
BCL_BOTH_SIGNS(char) BCL_BOTH_SIGNS(short) BCL_BOTH_SIGNS(int) BCL_BOTH_SIGNS(long)
)";

std::string renaming(const std::string &function)
{
    return "#undef " + function + "\n#define " + function + " bcl_" + function + "\n";
}

// Makes `name(x)` into `conversion(step(x, argument))`, if the source has it.
std::string with_step(const std::string &source, const std::string &name,
                      const std::string &conversion, const char *step, const std::string &argument)
{
    if (source.find(name) == std::string::npos)
        return "";
    return "#define " + name + "(...) " + conversion + "(" + step + "(__VA_ARGS__, " + argument +
           "))\n";
}

std::string conversions_for_rusticl(const std::string &source)
{
    std::string macros;
    for (const char *lane : {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"}) {
        for (const char *width : {"", "2", "3", "4", "8", "16"}) {
            const std::string plain = std::string("convert_") + lane + width;
            const std::string saturating = plain + "_sat";
            macros += with_step(source, saturating, saturating, "bcl_from",
                                *lane == 'u' ? "0.0f" : "-INFINITY");
            for (const std::string &conversion : {plain, saturating}) {
                for (char to : {'e', 'z', 'p', 'n'})
                    macros += with_step(source, conversion + "_rt" + to, conversion, "bcl_rounded",
                                        {'\'', to, '\''});
            }
        }
    }
    return macros.empty() ? macros : steps_of_conversions + macros;
}

} // namespace mends

std::string with_sound_functions(const std::string &platform, const std::string &source)
{
    std::string start = platform == "rusticl" ? mends::conversions_for_rusticl(source) : "";
    for (const auto &[faulty_platform, function, definition] : mends::replacements) {
        if (platform == faulty_platform && source.find(function) != std::string::npos)
            start += definition + mends::renaming(function);
    }
    // A build log still tells of the source's own lines.
    return start.empty() ? source : mends::shared_macros + start + "#line 1\n" + source;
}
