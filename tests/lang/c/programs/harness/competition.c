extern void abort(void);
extern int __VERIFIER_nondet_int(void);
extern _Bool __VERIFIER_nondet_bool(void);
extern double __VERIFIER_nondet_double(void);
extern void __VERIFIER_assume(int);
void reach_error(void) { abort(); }

int main(void) {
  int a = __VERIFIER_nondet_int(), b = __VERIFIER_nondet_int();
  if (a < 0 || a > 50) abort();
  __VERIFIER_assume(b == -a);
  if (__VERIFIER_nondet_bool() && b == -7 && __VERIFIER_nondet_double() == 2.5) reach_error();
  return 0;
}
