// call: parity(int count, unsigned char step)
static unsigned descend(int count, int step) {
  return count == 0 ? 0 : 1 + descend(count - step, step); // BUG stack-overflow
}

unsigned parity(int count, unsigned char step) {
  if (count < 0 || count > 20 || step > 1) return 0;
  return descend(count, step);
}
