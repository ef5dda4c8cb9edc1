/* Which instruction sets can run here: the CPU must have them, and the system must save their
 * registers. */
#include "simd/isa.h"

#ifdef NQ_X86
#ifdef __APPLE__
#include <stdlib.h>
#include <sys/sysctl.h>
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

static void cpuid(int leaf, unsigned out[4]) { __cpuidex((int *)out, leaf, 0); }

static unsigned saved_registers(void) { return (unsigned)_xgetbv(0); }
#else
#include <cpuid.h>

static void cpuid(int leaf, unsigned out[4]) {
    __cpuid_count(leaf, 0, out[0], out[1], out[2], out[3]);
}

static unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

enum { EAX, EBX, ECX };
enum { POPCNT = 1 << 23, OSXSAVE = 1 << 27, AVX = 1 << 28 };                          /* leaf 1 */
enum { BMI1 = 1 << 3, AVX2 = 1 << 5, BMI2 = 1 << 8, AVX512F = 1 << 16, AVX512BW = 1 << 30 }; /* 7 */
/* Leaf 7, in ECX. */
enum { VBMI = 1 << 1, VBMI2 = 1 << 6, GFNI = 1 << 8, BITALG = 1 << 12, VPOPCNTDQ = 1 << 14 };
enum { YMM_STATE = 0x06, ZMM_STATE = 0xe6 };

static int has(unsigned flags, unsigned wanted) { return (flags & wanted) == wanted; }

/* macOS turns the wide registers on only when a thread first uses them, so it has to be asked.
 * Before macOS 12.2, whose kernel is Darwin 21.3, it may lose the mask registers at any interrupt
 * (https://github.com/golang/go/issues/49233). */
static int saves_wide_registers(void) {
#ifdef __APPLE__
    char release[64] = "", *rest;
    int answer = 0;
    size_t size = sizeof answer, length = sizeof release - 1;
    if (sysctlbyname("kern.osrelease", release, &length, NULL, 0)) return 0;
    const long major = strtol(release, &rest, 10), minor = *rest ? strtol(rest + 1, NULL, 10) : 0;
    if (major < 21 || (major == 21 && minor < 3)) return 0;
    return !sysctlbyname("hw.optional.avx512f", &answer, &size, NULL, 0) && answer;
#else
    return has(saved_registers(), ZMM_STATE);
#endif
}

static int detect_x86(const char **names) {
    unsigned highest[4], basic[4], extended[4];
    int count = 0;
#if defined(_MSC_VER) && !defined(__clang__) && _MSC_VER == 1938
    /* Visual Studio 17.8 puts AVX-512 instructions into AVX2 code, so trust neither set's loops
     * (https://github.com/RoaringBitmap/CRoaring/pull/603). */
    return 0;
#endif
    cpuid(0, highest);
    if (highest[EAX] < 7) return 0;
    cpuid(1, basic);
    cpuid(7, extended);
    if (!has(basic[ECX], POPCNT | OSXSAVE | AVX) || !has(extended[EBX], BMI1 | BMI2 | AVX2))
        return 0;
    if (saves_wide_registers() && has(extended[EBX], AVX512F | AVX512BW))
        names[count++] = "avx512";
    if (has(saved_registers(), YMM_STATE)) names[count++] = "avx2";
    return count;
}
#endif

int nq_detect(const char **names) {
    int count = 0;
#if defined(NQ_X86)
    count = detect_x86(names);
#elif defined(NQ_ARM)
    names[count++] = "neon"; /* Every 64-bit Arm CPU has it. */
#endif
    names[count++] = "portable";
    return count;
}

int nq_is_icelake(void) {
#ifdef NQ_X86
    unsigned extended[4];
    cpuid(7, extended);
    return has(extended[ECX], VBMI | VBMI2 | GFNI | BITALG | VPOPCNTDQ);
#else
    return 0;
#endif
}
