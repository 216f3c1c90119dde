#include <klee/klee.h>
#include <stdio.h>

static void sort(int *a, int n) {
  for (int i = 1; i < n; i++)
    for (int j = i; j && a[j - 1] > a[j]; j--) {
      int held = a[j];
      a[j] = a[j - 1];
      a[j - 1] = held;
    }
}

int __VERIFIER_nondet_int(void);
_Bool __VERIFIER_nondet_bool(void);

void sort_numbers(int n) {
  int a[n + 1];
  for (int i = 0; i < n; i++) a[i] = __VERIFIER_nondet_int();
  sort(a, n);
}

void sort_text(void) {
  int a[100], n = 0;
  while (n < 100 && (a[n] = getchar()) != EOF) n++;
  sort(a, n);
}

int main(void) {
  int a[3];
  klee_make_symbolic(a, sizeof a, "a");
  for (int i = 0; i < 3; i++) klee_assume((a[i] > 0) & (a[i] < 4));
  sort(a, 3);
  return 0;
}

/* Most paths make fewer numbers than the worst one does. */
void sort_some(int n) {
  int a[n + 1], count = 0;
  while (count < n && __VERIFIER_nondet_bool()) a[count++] = __VERIFIER_nondet_int();
  sort(a, count);
}
