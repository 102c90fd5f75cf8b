/* Gauss-Jordan elimination with partial pivoting, in double, on a matrix whose columns and rows are
 * first scaled to about unit size by powers of two. */
#include "math/matrix/elimination.h"

#include <stdbool.h>

enum { MAX_SIZE = 4, MAX_EXPONENT = 1022 };

typedef struct {
    int size;
    double at[MAX_SIZE][MAX_SIZE]; /* by row, then column */
} square;

static square identity(int size)
{
    return (square){size, {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
}

/* Scales `count` entries, `step` apart, so that the largest is near 1. Returns the factor. */
static double balance(double *entries, int count, int step)
{
    double largest = 0;
    for (int i = 0; i < count * step; i += step)
        largest = fabs(entries[i]) > largest ? fabs(entries[i]) : largest;
    int exponent = 0;
    (void)frexp(largest, &exponent);
    const double factor = ldexp(1, exponent < -MAX_EXPONENT ? MAX_EXPONENT : -exponent);
    for (int i = 0; i < count * step; i += step)
        entries[i] *= factor;
    return factor;
}

static int pivot_row(const square *m, int column)
{
    int best = column;
    for (int row = column + 1; row < m->size; row++) {
        if (fabs(m->at[row][column]) > fabs(m->at[best][column]))
            best = row;
    }
    return best;
}

/* Moves row `from` to `to`, divided by the pivot, and the row that was there to `from`. */
static void raise_row(square *m, int to, int from, double pivot)
{
    for (int column = 0; column < m->size; column++) {
        const double raised = m->at[from][column] / pivot;
        m->at[from][column] = m->at[to][column];
        m->at[to][column] = raised;
    }
}

static void subtract_row(square *m, int row, int other, double factor)
{
    for (int column = 0; column < m->size; column++)
        m->at[row][column] -= factor * m->at[other][column];
}

/* False at a zero pivot. */
static bool eliminate(square *inverse, square m)
{
    *inverse = identity(m.size);
    for (int column = 0; column < m.size; column++) {
        const int best = pivot_row(&m, column);
        const double pivot = m.at[best][column];
        if (pivot == 0)
            return false;
        raise_row(&m, column, best, pivot);
        raise_row(inverse, column, best, pivot);
        for (int row = 0; row < m.size; row++) {
            const double factor = m.at[row][column];
            if (row == column)
                continue;
            subtract_row(&m, row, column, factor);
            subtract_row(inverse, row, column, factor);
        }
    }
    return true;
}

/* The relative change of the determinant for a relative change of every entry, at worst and to
 * first order. Scaling rows or columns leaves it as it is. */
static double sensitivity(const square *m, const square *inverse)
{
    double sum = 0;
    for (int i = 0; i < m->size; i++) {
        for (int j = 0; j < m->size; j++)
            sum += fabs(m->at[i][j] * inverse->at[j][i]);
    }
    return sum;
}

/* sum - a * b. */
static square minus_product(square sum, const square *a, const square *b)
{
    for (int row = 0; row < sum.size; row++) {
        for (int column = 0; column < sum.size; column++) {
            for (int k = 0; k < sum.size; k++)
                sum.at[row][column] -= a->at[row][k] * b->at[k][column];
        }
    }
    return sum;
}

/* One step of iterative refinement, which makes up for pivots that the balancing chose badly. */
static square refined(const square *m, const square *inverse)
{
    square excess = minus_product(identity(m->size), m, inverse);
    for (int i = 0; i < MAX_SIZE * MAX_SIZE; i++)
        excess.at[i / MAX_SIZE][i % MAX_SIZE] *= -1;
    return minus_product(*inverse, inverse, &excess);
}

swv_status SWV_P(swvi_invert_by_elimination)(real *out, const real *m, int size)
{
    square balanced = {.size = size}, inverse;
    for (int i = 0; i < size * size; i++) {
        if (!isfinite(m[i]))
            return SWV_ERR_NOT_FINITE;
        balanced.at[i % size][i / size] = (double)m[i];
    }
    double column_factor[MAX_SIZE] = {0}, row_factor[MAX_SIZE] = {0};
    for (int i = 0; i < size; i++)
        column_factor[i] = balance((double *)balanced.at + i, size, MAX_SIZE);
    for (int i = 0; i < size; i++)
        row_factor[i] = balance(balanced.at[i], size, 1);
    if (!eliminate(&inverse, balanced) ||
        !(sensitivity(&balanced, &inverse) * (double)(2 * REAL_EPSILON) < 1))
        return SWV_ERR_SINGULAR;
    inverse = refined(&balanced, &inverse);

    for (int i = 0; i < size * size; i++) {
        double *entry = &inverse.at[i % size][i / size];
        *entry = *entry * row_factor[i / size] * column_factor[i % size];
        if (!(fabs(*entry) <= (double)REAL_MAX))
            return SWV_ERR_SINGULAR;
    }
    for (int i = 0; i < size * size; i++)
        out[i] = (real)inverse.at[i % size][i / size];
    return SWV_OK;
}
