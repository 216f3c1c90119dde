// call: parity(int count, unsigned char step)
static unsigned descend(int count, int step) {
  return count == 0 ? 0 : 1 + descend(count - step, step); // BUG stack-overflow
}

static int count_up(int from, int to) {
  return from >= to ? 0 : count_up(from + 1, to) & 1; // BUG stack-overflow
}

unsigned parity(int count, unsigned char step) {
  if (step == 9) return count_up(0, count);
  if (count < 0 || count > 20 || step > 1) return 0;
  return descend(count, step);
}
