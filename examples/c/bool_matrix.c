/* Counts the ones in the product of two Boolean matrices.
 *
 *   pathwise worst examples/c/bool_matrix.c \
 *     --call 'multiply(bool a[n][n], bool b[n][n], n)' --size 200
 *
 * Expect growth n^3, from ones in a and zeros in b: both tests run, and no loop ends early.
 */
#include <stdbool.h>

int multiply(const bool *a, const bool *b, int n) {
  int ones = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        if (a[i * n + k] && b[k * n + j]) {
          ones++;
          break;
        }
  return ones;
}
