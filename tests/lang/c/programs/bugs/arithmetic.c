// call: compute(int which, int value)
extern int absent __attribute__((weak));
long compute(int which, int value) {
  if (which == 1 && !&absent) return value + 1;         // BUG signed-overflow
  if (which == 2 && value >= 0) return 1UL << value;    // BUG invalid-shift
  if (which == 3 || which == -1) return value / which; // BUG signed-overflow
  if (which == 4 && value == 1) return 1 << ((long)value << 32); // BUG invalid-shift
  return 0;
}
