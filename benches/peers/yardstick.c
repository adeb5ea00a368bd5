// A yardstick for the dense kernel: B3/S23 on an n x n torus, one thread, no editing, no drawing.
// Each vector walks 16 rows down and reuses the row sums, so a row is added across once.
// Build: gcc -O3 -march=native yardstick.c -o yardstick     Use: yardstick N GENERATIONS < CELLS
// CELLS is the board, row by row, one bit a cell. It prints the seconds taken and the population.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef __AVX512F__
enum { LANES = 8 };
#else
enum { LANES = 4 };
#endif
typedef uint64_t vec __attribute__((vector_size(8 * LANES), aligned(8)));
typedef struct { vec ones, twos; } sum;

static inline vec load(const uint64_t *p) { vec v; memcpy(&v, p, sizeof v); return v; }

static inline sum across(const uint64_t *p) {
    vec c = load(p), l = c << 1 | load(p - 1) >> 63, r = c >> 1 | load(p + 1) << 63;
    return (sum){l ^ c ^ r, (l & c) | (r & (l ^ c))};
}

static inline vec next(sum a, sum b, sum c, vec alive) {
    vec ones = a.ones ^ b.ones ^ c.ones, carry = (a.ones & b.ones) | (c.ones & (a.ones ^ b.ones));
    vec twos = a.twos ^ b.twos ^ c.twos, fours = (a.twos & b.twos) | (c.twos & (a.twos ^ b.twos));
    vec bit1 = twos ^ carry, bit2 = fours ^ (twos & carry);
    return (ones & bit1 & ~bit2) | (alive & ~ones & ~bit1 & bit2);  // 3x3 total is 3, or 4 and alive
}

static void wrap(uint64_t *g, int n, int words, int stride) {
    for (int y = 1; y <= n; y++) {
        uint64_t *row = g + (size_t)y * stride + LANES;
        row[-1] = row[words - 1], row[words] = row[0];
    }
    memcpy(g, g + (size_t)n * stride, stride * 8);
    memcpy(g + (size_t)(n + 1) * stride, g + stride, stride * 8);
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int n = atoi(argv[1]), generations = atoi(argv[2]), words = n / 64, stride = words + 2 * LANES;
    if (n % 512) return fputs("N must be a multiple of 512\n", stderr), 2;
    size_t total = (size_t)(n + 2) * stride;
    uint64_t *g = aligned_alloc(64, total * 8), *h = aligned_alloc(64, total * 8);
    memset(g, 0, total * 8), memset(h, 0, total * 8);
    for (int y = 1; y <= n; y++)
        if (fread(g + (size_t)y * stride + LANES, n / 8, 1, stdin) != 1) return fputs("too few cells\n", stderr), 1;
    struct timespec t0, t1;
    clock_gettime(CLOCK_MONOTONIC, &t0);
    for (int t = 0; t < generations; t++) {
        wrap(g, n, words, stride);
        for (int y0 = 1; y0 <= n; y0 += 16)
            for (int w = LANES; w < words + LANES; w += LANES) {
                const uint64_t *p = g + (size_t)y0 * stride + w;
                sum a = across(p - stride), b = across(p);
                for (int y = 0; y < 16; y++, p += stride) {
                    sum c = across(p + stride);
                    vec v = next(a, b, c, load(p));
                    memcpy(h + (p - g), &v, sizeof v);
                    a = b, b = c;
                }
            }
        uint64_t *swap = g; g = h, h = swap;
    }
    clock_gettime(CLOCK_MONOTONIC, &t1);
    double seconds = t1.tv_sec - t0.tv_sec + (t1.tv_nsec - t0.tv_nsec) / 1e9, alive = 0;
    for (int y = 1; y <= n; y++)
        for (int w = 0; w < words; w++) alive += __builtin_popcountll(g[(size_t)y * stride + LANES + w]);
    printf("%.6f %.0f\n", seconds, alive);
}
