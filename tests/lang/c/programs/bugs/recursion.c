// call: count_up(0, int to)
int count_up(int from, int to) {
  return from >= to ? 0 : count_up(from + 1, to) & 1; // BUG stack-overflow
}
